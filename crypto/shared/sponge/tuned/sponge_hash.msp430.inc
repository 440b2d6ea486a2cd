/* The NIST LWC entry point of a sponge hash on the MSP430.
 *
 * The scheme's hash_start.inc gives two macros: `set_initial_value`, which `small` applies to a
 * zero state and then permutes, and `permuted_initial_value`, the bytes that `fast` starts from. */
#include "sponge_macros.inc"

#include "hash_start.inc"

/* Arguments on the stack belong to the callee, and no buffer is longer than 16 bits can say. So
 * the upper words of the 64-bit length serve as variables. */
#define FRAME_LENGTH ARGUMENT(0)
#define FRAME_OUTPUT ARGUMENT(2)
#define FRAME_INPUT ARGUMENT(4)
#define FRAME_BLOCKS ARGUMENT(6)

/* `convert` names a routine that brings plain bytes into the permutation's own layout. */
.macro sponge_hash convert
#if SPONGE_FAST
flash_table hash_start_state
    permuted_initial_value
#endif

function crypto_hash
    save_registers
    push_state
    mov r12, FRAME_OUTPUT
    mov r13, FRAME_INPUT
#if SPONGE_FAST
    mov #hash_start_state, r13
    mov r4, r12
    copy STATE_BYTES
    .ifnb \convert
    call #\convert
    .endif
#else
    set_initial_value
    clr r15
    call #sponge_permute
#endif
    mov FRAME_INPUT, r13
    mov FRAME_LENGTH, r14
    mov #PAD, r15
    call #sponge_stream

    mov #DIGEST_BYTES / RATE_BYTES, FRAME_BLOCKS
.Lsqueeze:
    clr r15
    call #sponge_permute
    mov FRAME_OUTPUT, r12
    copy_rate
    mov r12, FRAME_OUTPUT
    dec FRAME_BLOCKS
    jnz .Lsqueeze

    add #STATE_BYTES, sp
    clr r12
    restore_registers
    ret
end_function crypto_hash
.endm
