/* simeck_permute of simeck_state.inc, on the generated absorb_and_permute. */
#include "thumb_macros.inc"

function simeck_permute
    save_registers
    movs    r3, r1
    movs    r1, #0
    movs    r2, #0
    bl      absorb_and_permute
    restore_and_return
end_function simeck_permute
