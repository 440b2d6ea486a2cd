/* Ascon-Hash256, a byte at a time.
 *
 * r4 state   r5 input   r6 bytes left   r7 the next byte of the rate */
#include "thumb_macros.inc"

#define INITIAL_VALUE_LOW 0x00cc0002
#define INITIAL_VALUE_HIGH 0x0801
#define STATE_BYTES 40
#define BLOCK_BYTES 8
#define DIGEST_BYTES 32

function crypto_hash
    push    {r0, r4-r7, lr}
    mov     r5, r1
    mov     r6, r2
    movs    r0, #0
    movs    r1, #STATE_BYTES / 4 - 2
1:  push    {r0}
    subs    r1, #1
    bne     1b
    ldr     r0, =INITIAL_VALUE_LOW
    movw    r1, #INITIAL_VALUE_HIGH
    push    {r0, r1}
    mov     r4, sp

2:  bl      ascon_permute_12
    movs    r7, #0
3:  movs    r1, #1
    cbz     r6, 4f
    ldrb    r1, [r5], #1
4:  ldrb    r0, [r4, r7]
    eors    r0, r1
    strb    r0, [r4, r7]
    subs    r6, #1
    blo     5f
    adds    r7, #1
    cmp     r7, #BLOCK_BYTES
    bne     3b
    b       2b

5:  ldr     r5, [sp, #STATE_BYTES]
    movs    r6, #DIGEST_BYTES / BLOCK_BYTES
6:  bl      ascon_permute_12
    ldr     r0, [r4]
    ldr     r1, [r4, #4]
    str     r0, [r5]
    str     r1, [r5, #4]
    adds    r5, #BLOCK_BYTES
    subs    r6, #1
    bne     6b

    movs    r0, #0
    add     sp, #STATE_BYTES + 4
    pop     {r4-r7, pc}
end_function crypto_hash
    .ltorg
