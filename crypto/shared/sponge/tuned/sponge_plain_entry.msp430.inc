/* crypto_permutation on the MSP430 for a routine that takes the specification's layout, `offset`
 * bytes into the state. At an odd address the routine works on an aligned copy. */
#include "sponge_macros.inc"

.macro plain_permutation_entry routine, offset, bytes
function crypto_permutation
    save_registers
    clr r15
    bit #1, r12
    jnz .Lodd_address
    mov r12, r4
    sub #\offset, r4
    call #\routine
.Lreturn:
    restore_registers
    ret
.Lodd_address:
    push r12
    sub #STATE_BYTES, sp
    mov sp, r4
    mov r12, r13
    point_into_state r12, \offset
    copy \bytes
    call #\routine
    mov STATE_BYTES(sp), r12
    point_into_state r13, \offset
    copy \bytes
    add #STATE_BYTES + 2, sp
    jmp .Lreturn
end_function crypto_permutation
.endm
