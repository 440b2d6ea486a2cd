/* sLiSCP-light-256 in little flash on the AVR: the state stays in memory as big-endian words,
 * each step calls the box twice, and a loop over byte positions mixes the words. */
#include "sponge_macros.inc"

#include "spix_step_table.inc"

#define u r2
#define v r3
#define old r4
#define g0 r16
#define g1 r17
#define bytes r19
#define steps r23

flash_table spix_constants
    spix_step_table

function sponge_permute
    ldi steps, SPIX_STEPS
    andi r22, DOMAIN_MASK
    breq 1f
    ldi steps, SPIX_DATA_STEPS
1:  ldd v, Y + WORD_X3 + 7
    eor v, r22
    std Y + WORD_X3 + 7, v
    point_to_table spix_constants
.Lstep:
    rcall simeck_box
    rcall simeck_box
    /* From the last byte of the words to the first, which brings Y back to the state. */
    sbiw r28, WORD_X3
    lpm g0, Z+
    lpm g1, Z+
    ldi bytes, 8
.Lmix:
    ld u, -Y
    ldd v, Y + WORD_X3
    ldd old, Y + WORD_X0
    eor old, u
    eor old, g0
    std Y + WORD_X3, old
    std Y + WORD_X0, u
    ldd old, Y + WORD_X2
    eor old, v
    eor old, g1
    st Y, old
    std Y + WORD_X2, v
    ser g0
    ser g1
    dec bytes
    brne .Lmix
    dec steps
    brne .Lstep
    ret
end_function sponge_permute
