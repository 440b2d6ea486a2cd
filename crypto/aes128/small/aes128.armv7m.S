/* AES-128 in few bytes, with round keys made on the fly. The round key is at the stack pointer.
 * The output holds the state; a round moves it to the 16 bytes above the key, substituted, and
 * back. A column is a little-endian word. */
#include "thumb.inc"

#define OUTPUT r1
#define SOURCE r2
#define CONSTANT r6
#define SBOX r7

function crypto_cipher_encrypt
    push    {r4-r7, lr}
    sub     sp, #16
    ldm     r0, {r4-r7}
    push    {r4-r7}
    movs    CONSTANT, #1
    ldr     SBOX, =aes_sbox
    mov     lr, #0                      /* a mask: all ones in the rounds that mix */
.Lround:
    movs    r0, #12
1:  ldr     r3, [SOURCE, r0]
    eor     r4, r3, r3, ror #8          /* each byte plus the next */
    eor     r5, r4, r4, ror #16         /* the sum of all four */
    and     r12, r4, #0x80808080
    eor     r4, r12
    eor     r5, r5, r4, lsl #1
    eor     r12, r12, r12, lsr #1
    eor     r5, r5, r12, lsr #3         /* with the next line, 0x1B for each top bit */
    eor     r5, r5, r12, lsr #6
    and     r5, lr
    eors    r3, r5
    ldr     r4, [sp, r0]
    eors    r3, r4
    str     r3, [OUTPUT, r0]
    subs    r0, #4
    bpl     1b
    cmp     CONSTANT, #0x6C
    beq     .Ldone

    add     SOURCE, sp, #16
    movs    r0, #15
1:  add     r3, r0, r0, lsl #2          /* ShiftRows takes byte i from 5 * i modulo 16 */
    and     r3, #15
    ldrb    r3, [OUTPUT, r3]
    ldrb    r3, [SBOX, r3]
    strb    r3, [SOURCE, r0]
    subs    r0, #1
    bpl     1b

    ldr     r3, [sp, #12]
    movs    r0, #4
1:  uxtb    r4, r3
    ldrb    r4, [SBOX, r4]
    lsrs    r3, #8
    orr     r3, r3, r4, lsl #24
    subs    r0, #1
    bne     1b
    eor     r3, CONSTANT, r3, ror #8
1:  ldr     r4, [sp, r0]
    eors    r3, r4
    str     r3, [sp, r0]
    adds    r0, #4
    cmp     r0, #16
    bne     1b

    lsls    CONSTANT, #1
    cmp     CONSTANT, #0x100
    it      eq
    moveq   CONSTANT, #0x1B
    subs    lr, CONSTANT, #0x6C
    it      ne
    movne   lr, #-1
    b       .Lround
.Ldone:
    add     sp, #32
    pop     {r4-r7, pc}
end_function crypto_cipher_encrypt
