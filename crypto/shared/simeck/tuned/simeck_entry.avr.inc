/* crypto_permutation for ACE and SPIX on the AVR: from the specification's layout and back. */
#include "sponge_macros.inc"

function crypto_permutation
    save_registers
    push_state
    push r24
    push r25
    movw r26, r24
    .irp word, WORDS_IN_SPECIFIED_ORDER
    point_into_state 30, \word
    copy 8
    .endr
#if SPONGE_FAST
    call simeck_interleave_capacity
#endif
    clr r22
    far_call sponge_permute
#if SPONGE_FAST
    call simeck_restore_capacity
#endif
    pop r31
    pop r30
    .irp word, WORDS_IN_SPECIFIED_ORDER
    point_into_state 26, \word
    copy 8
    .endr
    drop STATE_BYTES
    restore_registers
    ret
end_function crypto_permutation
