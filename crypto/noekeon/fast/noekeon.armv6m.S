/* Noekeon, unrolled. Words 0 and 3 change registers each round. */
#include "noekeon_rounds.inc"

function crypto_cipher_setup
    push    {r4-r7, lr}
    movs    r7, r0
    movs    r6, r1
    take_words movs, r0, r1, r2, r3, r6, r4, r5
    reverse_bytes r0, r1, r2, r3
    prepare_key r0, r1, r2, r3
    stm     r7!, {r0-r3}
    pop     {r4-r7, pc}
end_function crypto_cipher_setup

.macro round a0, a3
    movs    T, #constant
    keyed_theta \a0, r1, r2, \a3
    pi_gamma_pi \a0, r1, r2, \a3
    next_constant
.endm

function crypto_cipher_encrypt
    save_registers_and_load_key
    movs    r6, r2
    take_words movs, r0, r1, r2, r3, r6, r4, r5
    reverse_bytes r0, r1, r2, r3
    invert  r0, r1, r2
    movs    r6, #1
    .set constant, FIRST_CONSTANT
    .rept 8
    round   r0, r3
    round   r3, r0
    .endr
    movs    T, #constant
    keyed_theta r0, r1, r2, r3
    reverse_bytes r0, r1, r2, r3
    pop     {r4}
    store_words r0, r1, r2, r3, r4, r5
    restore_and_return
end_function crypto_cipher_encrypt
