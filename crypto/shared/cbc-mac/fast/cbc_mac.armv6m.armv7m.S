/* Raw CBC-MAC over a 128-bit cipher; ref/cbc_mac.c gives the padding. The chaining value lies at
 * the stack pointer. */
#include "thumb.inc"

#define MESSAGE r6
#define LEFT r7
#define SAVED_CONTEXT 16
#define SAVED_TAG 20

function crypto_mac_setup
    push    {r4, lr}
    bl      crypto_cipher_setup
    pop     {r4, pc}
end_function crypto_mac_setup

function crypto_mac
    push    {r0, r1, r3-r7, lr}
    movs    MESSAGE, r2
    movs    LEFT, r3
    movs    r0, #0
    movs    r1, #0
    push    {r0, r1}
    push    {r0, r1}
    cmp     LEFT, #16
    blo     .Lshort_block
.Lwhole_block:
    pop     {r0-r3}
    take_words eors, r0, r1, r2, r3, MESSAGE, r4, r5
    push    {r0-r3}
    subs    LEFT, #16
    beq     .Llast_block
    ldr     r0, [sp, #SAVED_CONTEXT]
    mov     r1, sp
    mov     r2, sp
    bl      crypto_cipher_encrypt
    cmp     LEFT, #16
    bhs     .Lwhole_block
.Lshort_block:
    mov     r2, sp
    b       2f
1:  ldrb    r0, [r2, LEFT]
    ldrb    r1, [MESSAGE, LEFT]
    eors    r0, r1
    strb    r0, [r2, LEFT]
2:  subs    LEFT, #1
    bhs     1b
.Llast_block:
    ldr     r0, [sp, #SAVED_CONTEXT]
    ldr     r1, [sp, #SAVED_TAG]
    mov     r2, sp
    bl      crypto_cipher_encrypt
    add     sp, #28
    pop     {r4-r7, pc}
end_function crypto_mac
