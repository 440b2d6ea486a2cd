/* Noekeon, unrolled. */
#include "noekeon_rounds.inc"

function crypto_cipher_encrypt
    begin_encryption
    .set constant, FIRST_CONSTANT
    .rept 16
    keyed_theta #constant
    pi_gamma_pi
    next_constant
    .endr
    keyed_theta #constant
    end_encryption
end_function crypto_cipher_encrypt
