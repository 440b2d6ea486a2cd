/* crypto_permutation for ACE and SPIX on the MSP430: from the specification's layout and back. */
#include "sponge_macros.inc"

.macro copy_word
#if SPONGE_FAST
    .irp offset, 0, 1, 2, 3, 4, 5, 6, 7
    move_next_byte 13, \offset, 12
    .endr
    add #8, r12
#else
    copy 8
#endif
.endm

function crypto_permutation
    save_registers
    push r12
    sub #STATE_BYTES, sp
    mov sp, r4
    mov r12, r13
    .irp word, WORDS_IN_SPECIFIED_ORDER
    point_into_state r12, \word
    copy_word
    .endr
#if SPONGE_FAST
    call #simeck_interleave_capacity
#endif
    clr r15
    call #sponge_permute
#if SPONGE_FAST
    call #simeck_restore_capacity
#endif
    mov STATE_BYTES(sp), r12
    .irp word, WORDS_IN_SPECIFIED_ORDER
    point_into_state r13, \word
    copy_word
    .endr
    add #STATE_BYTES + 2, sp
    restore_registers
    ret
end_function crypto_permutation
