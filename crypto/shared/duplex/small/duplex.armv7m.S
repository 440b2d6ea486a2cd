/* The mode of duplex.c, a byte at a time, with one body for both directions.
 *
 * r4 state   r5 input   r6 bytes left   r7 output   r8 domain
 * r9 what the length grows by: 16, or -16 to decrypt   r10 key   r11 message length */
#include "thumb_macros.inc"

#define DOMAIN_KEY 0
#define DOMAIN_ASSOCIATED_DATA 1
#define DOMAIN_MESSAGE 2
#define TAG_BYTES 16

/* The frame: the state, a block or the tag, and the input as it was pushed. */
#define BUFFER 40
#define INPUT 56
#define ARGUMENTS (INPUT + 4 + SAVED_BYTES)

function crypto_aead_encrypt, duplex
    mov     r3, r2
    movs    r2, #TAG_BYTES
    b       duplex_run
end_function crypto_aead_encrypt

function crypto_aead_decrypt, duplex
    mvn     r2, #TAG_BYTES - 1
end_function crypto_aead_decrypt

    .type duplex_run, %function
duplex_run:
    push    {r3-r11, lr}
    sub     sp, #INPUT
    mov     r7, r0
    mov     r9, r2
    ldr     r6, [sp, #ARGUMENTS + ARGUMENT_LENGTH]
    adds    r5, r6, r2
    asrs    r0, r5, #31
    bmi     .Lreturn                /* a ciphertext that is shorter than a tag */
    str     r5, [r1]
    str     r0, [r1, #4]
    add     r3, sp, #ARGUMENTS + ENCRYPT_NONCE
    cmp     r2, #0
    itt     lt
    movlt   r6, r5
    sublt   r3, #ENCRYPT_NONCE - DECRYPT_NONCE
    mov     r11, r6
    ldr     r2, [r3]
    ldr     r1, [r3, #4]
    mov     r10, r1
    mov     r4, sp
    mov     r0, sp
    bl      duplex_start
    bl      absorb_key

    ldr     r5, [sp, #ARGUMENTS + ARGUMENT_AD]
    ldr     r6, [sp, #ARGUMENTS + ARGUMENT_AD_LENGTH]
    movs    r0, #DOMAIN_ASSOCIATED_DATA
    cbz     r6, 1f
    bl      stream
1:  ldr     r5, [sp, #INPUT]
    mov     r6, r11
    movs    r0, #DOMAIN_MESSAGE
    bl      stream
    bl      absorb_key

    /* Encryption writes the tag in its place, and so compares it with itself. */
    mov     r6, r7
    mov     r4, r7
    cmp     r9, #0
    itt     lt
    addlt   r6, sp, #BUFFER
    movlt   r4, r5
    mov     r0, sp
    mov     r1, r6
    bl      duplex_tag
    mov     r1, r6
    mov     r6, r11
    subs    r5, r7, r6
    release_if_authentic
.Lreturn:
    add     sp, #INPUT + 4
    restore_and_return
end_function duplex_run

    .type absorb_key, %function
absorb_key:
    push    {r6, lr}
    movs    r6, #0
1:  mov     r0, r4
    add     r1, r10, r6
    movs    r2, #DOMAIN_KEY
    bl      duplex_absorb
    eors    r6, #8
    bne     1b
    pop     {r6, pc}
end_function absorb_key

/* Pads and absorbs the input under the domain r0. Only a message has output. */
    .type stream, %function
stream:
    push    {lr}
    mov     r8, r0
1:  mov     r0, r4
    add     r1, sp, #4 + BUFFER
    bl      duplex_rate
    add     r1, sp, #4 + BUFFER
    movs    r0, #0
2:  movs    r2, #0x80
    subs    r6, #1
    bcc     3f                      /* the first byte past the end */
    it      mi
    movmi   r2, #0
    bmi     3f
    ldrb    r2, [r5], #1
    cmp     r8, #DOMAIN_MESSAGE
    bne     3f
    ldrb    r3, [r1, r0]
    eors    r3, r2
    strb    r3, [r7], #1
    cmp     r9, #0
    it      lt
    movlt   r2, r3
3:  strb    r2, [r1, r0]
    adds    r0, #1
    cmp     r0, #8
    bne     2b
    mov     r0, r4
    mov     r2, r8
    bl      duplex_absorb
    cmp     r6, #0
    bge     1b
    pop     {pc}
end_function stream
