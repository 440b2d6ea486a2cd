/* AES-128 in few bytes, with round keys made on the fly. The round key is at the stack pointer.
 * The output holds the state; a round moves it to the 16 bytes above the key, substituted, and
 * back. */

#define OUTPUT r13
#define CONSTANT r10

.macro double byte, mask
    rla.b   \byte
    subc    \mask, \mask
    inv     \mask
    and     #0x1B, \mask
    xor     \mask, \byte
.endm

    .section .text.crypto_cipher_encrypt, "ax"
    .balign 2
    .global crypto_cipher_encrypt
    .type crypto_cipher_encrypt, %function
crypto_cipher_encrypt:
    push    r10
    push    r9
    sub     #16, sp
    mov     #8, CONSTANT
    add     #16, r12
1:  decd    r12
    mov     @r12, r11
    push    r11
    dec     CONSTANT
    jnz     1b
    inc     CONSTANT

.Ladd_key:                              /* from r14 to the output */
    mov     sp, r12
    mov     #16, r15
1:  mov.b   @r14+, r11
    xor.b   @r12+, r11
    mov.b   r11, 0(OUTPUT)
    inc     OUTPUT
    dec     r15
    jnz     1b
    sub     #16, OUTPUT
    cmp     #0x6C, CONSTANT
    jeq     .Ldone

1:  mov     OUTPUT, r11                 /* ShiftRows takes byte i from 5 * i modulo 16 */
    add     r15, r11
    mov.b   @r11, r11
    mov.b   aes_sbox(r11), 0(r12)
    inc     r12
    add     #5, r15
    and     #15, r15
    jnz     1b

    .irp byte, 0, 1, 2, 3
    mov.b   12 + ((\byte + 1) & 3)(sp), r11
    xor.b   aes_sbox(r11), \byte(sp)
    .endr
    xor     CONSTANT, 0(sp)
    mov     sp, r14
    mov     #6, r15
1:  mov     @r14+, r11
    xor     r11, 2(r14)
    dec     r15
    jnz     1b
    add     #4, r14
    double  CONSTANT, r11
    cmp     #0x6C, CONSTANT
    jeq     .Ladd_key

.Lcolumn:
    mov.b   @r14, r9                    /* its first byte */
    mov     @r14+, r11
    xor     @r14+, r11
    mov     r11, r12
    swpb    r11
    xor     r11, r12                    /* the sum of all four */
.Lcell:                                 /* from the last upwards; r9 is the old byte below */
    dec     r14
    mov     r9, r11
    mov.b   @r14, r9
    xor     r9, r11
    push    r9
    double  r11, r9
    pop     r9
    xor     r12, r11
    xor.b   r11, 0(r14)
    inc     r15
    bit     #3, r15
    jnz     .Lcell
    add     #4, r14
    cmp     #16, r15
    jne     .Lcolumn
    sub     r15, r14
    jmp     .Ladd_key

.Ldone:
    add     #32, sp
    pop     r9
    pop     r10
    ret
    .size crypto_cipher_encrypt, . - crypto_cipher_encrypt
