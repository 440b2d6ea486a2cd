/* The Simeck box as a loop on the MSP430. */
#include "sponge_macros.inc"

#define x_high r5
#define x_low r6
#define y_high r7
#define y_low r8
#define t_high r9
#define t_low r10
#define constant r11

.macro rotate high, low
    rla \low
    rlc \high
    adc \low
.endm

/* Transforms the big-endian word at r4 with the constant at r13, and advances both.
 * Keeps r12, r14 and r15. */
function simeck_box
    .irp half, x_high, x_low, y_high, y_low
    mov @r4+, \half
    swpb \half
    .endr
    /* The bit above the constant marks its end. */
    mov.b @r13+, constant
    bis #0x100, constant
1:  /* t = (x <<< 5 & x) ^ y */
    mov x_high, t_high
    mov x_low, t_low
    .rept 5
    rotate t_high, t_low
    .endr
    and x_high, t_high
    and x_low, t_low
    xor y_high, t_high
    xor y_low, t_low
    /* y = x, x = x <<< 1 ^ t */
    mov x_high, y_high
    mov x_low, y_low
    rotate x_high, x_low
    xor t_high, x_high
    xor t_low, x_low
    /* x ^= FFFFFFFE | the next bit of the constant */
    inv x_high
    mov #-1, t_low
    rra constant
    rlc t_low
    xor t_low, x_low
    cmp #1, constant
    jne 1b
    .set .Loffset, -8
    .irp half, x_high, x_low, y_high, y_low
    swpb \half
    mov \half, .Loffset(r4)
    .set .Loffset, .Loffset + 2
    .endr
    ret
end_function simeck_box
