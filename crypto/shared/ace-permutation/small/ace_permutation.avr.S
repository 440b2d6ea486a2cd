/* The ACE permutation in little flash on the AVR: the state stays in memory as big-endian words,
 * each step calls the box three times, and a loop over byte positions mixes the words. */
#include "sponge_macros.inc"

#include "ace_step_table.inc"

#define a r2
#define c r3
#define e r4
#define old r5
#define g0 r16
#define g1 r17
#define g2 r18
#define bytes r19
#define steps r23

flash_table ace_constants
    ace_step_table

function sponge_permute
#ifdef TAG_OFFSET
    andi r22, DOMAIN_MASK
    ldd e, Y + WORD_E + 7
    eor e, r22
    std Y + WORD_E + 7, e
#endif
    point_to_table ace_constants
    ldi steps, ACE_STEPS
.Lstep:
    rcall simeck_box
    rcall simeck_box
    adiw r28, WORD_E - WORD_B
    rcall simeck_box
    /* From the last byte of the words to the first, which brings Y back to the state. */
    sbiw r28, WORD_E
    lpm g0, Z+
    lpm g1, Z+
    lpm g2, Z+
    ldi bytes, 8
.Lmix:
    ld a, -Y
    ldd c, Y + WORD_C
    ldd e, Y + WORD_E
    ldd old, Y + WORD_B
    eor old, c
    eor old, g0
    std Y + WORD_E, old
    std Y + WORD_B, c
    std Y + WORD_C, a
    ldd old, Y + WORD_D
    eor old, e
    eor old, g1
    st Y, old
    eor a, e
    eor a, g2
    std Y + WORD_D, a
    ser g0
    ser g1
    ser g2
    dec bytes
    brne .Lmix
    dec steps
    brne .Lstep
    ret
end_function sponge_permute
