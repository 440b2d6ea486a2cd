/* The NIST LWC entry point of a sponge hash on the AVR.
 *
 * The scheme's hash_start.inc gives two macros: `set_initial_value`, which `small` applies to a
 * zero state and then permutes, and `permuted_initial_value`, the bytes that `fast` starts from. */
#include "sponge_macros.inc"

#include "hash_start.inc"

/* `convert` names a routine that brings plain bytes into the permutation's own layout. */
.macro sponge_hash convert
#if SPONGE_FAST
flash_table hash_start_state
    permuted_initial_value
#endif

function crypto_hash
    save_registers
    push_state
    .irp number, 25, 24, 23, 22, 15, 14
    push r\number
    .endr
#if SPONGE_FAST
    point_to_table hash_start_state
    movw r26, r28
    ldi r20, STATE_BYTES
1:  lpm r0, Z+
    st X+, r0
    dec r20
    brne 1b
    .ifnb \convert
    call \convert
    .endif
#else
    set_initial_value
    clr r22
    rcall sponge_permute
#endif
    .irp number, 24, 25, 26, 27
    pop r\number
    .endr
    ldi r22, PAD
    far_call sponge_stream

    pop r30
    pop r31
    ldi r24, DIGEST_BYTES / RATE_BYTES
.Lsqueeze:
    .irp number, 24, 30, 31
    push r\number
    .endr
    clr r22
    far_call sponge_permute
    .irp number, 31, 30, 24
    pop r\number
    .endr
    copy_rate
    dec r24
    brne .Lsqueeze

    drop STATE_BYTES
    clr r25
    restore_registers
    ret
end_function crypto_hash
.endm
