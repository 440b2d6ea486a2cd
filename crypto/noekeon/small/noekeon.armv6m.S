/* Noekeon, one round in a loop. A block passes through the stack backwards, which serves any
 * alignment and the byte order at once, and puts word 0 in r3 and word 3 in r0. */
#include "noekeon_rounds.inc"

/* Copies 16 bytes from r2 to r1, last first. Destroys r2 to r4. */
function noekeon_copy_backwards
    movs    r3, #15
1:  ldrb    r4, [r2]
    strb    r4, [r1, r3]
    adds    r2, #1
    subs    r3, #1
    bpl     1b
    bx      lr
end_function noekeon_copy_backwards

.macro load_block_at_r2
    sub     sp, #16
    mov     r1, sp
    bl      noekeon_copy_backwards
    pop     {r0-r3}
.endm

function crypto_cipher_setup
    push    {r4-r6, lr}
    movs    r6, r0
    movs    r2, r1
    load_block_at_r2
    prepare_key r3, r2, r1, r0
    str     r3, [r6]
    str     r2, [r6, #4]
    str     r1, [r6, #8]
    str     r0, [r6, #12]
    pop     {r4-r6, pc}
end_function crypto_cipher_setup

function crypto_cipher_encrypt
    save_registers_and_load_key
    load_block_at_r2
    invert  r3, r2, r1
    movs    r6, #1
    adr     r7, .Lconstants
    b       2f
1:  pi_gamma_pi r3, r2, r1, r0
    movs    T, r0
    movs    r0, r3
    movs    r3, T
    adds    r7, #1
2:  ldrb    T, [r7]
    keyed_theta r3, r2, r1, r0
    ldrb    T, [r7]
    cmp     T, #LAST_CONSTANT
    bne     1b
    push    {r0-r3}
    mov     r2, sp
    ldr     r1, [sp, #16]
    bl      noekeon_copy_backwards
    add     sp, #20
    restore_and_return
    .balign 4
.Lconstants:
    constant_table
end_function crypto_cipher_encrypt
