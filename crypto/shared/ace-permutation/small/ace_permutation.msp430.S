/* The ACE permutation in little flash and RAM on the MSP430: the state stays in memory as
 * big-endian words, each step calls the box three times, and a loop mixes the words 16 bits at a
 * time. It needs no stack beyond the call of the box. */
#include "sponge_macros.inc"

#include "ace_step_table.inc"

#define a r5
#define c r6
#define e r7
#define old r8
#define limbs r9
#define constants r13

flash_table ace_constants
    ace_step_table
.Lconstants_end:

function sponge_permute
#ifdef TAG_OFFSET
    and #DOMAIN_MASK, r15
    xor.b r15, WORD_E + 7(r4)
#endif
    mov #ace_constants, constants
.Lstep:
    call #simeck_box
    call #simeck_box
    add #WORD_E - WORD_B, r4
    call #simeck_box
    /* From the end of the words to their start, which brings r4 back to the state. */
    sub #WORD_E, r4
    mov #4, limbs
.Lmix:
    decd r4
    mov @r4, a
    mov WORD_C(r4), c
    mov WORD_E(r4), e
    inv e
    mov WORD_B(r4), old
    xor c, old
    inv old
    mov old, WORD_E(r4)
    mov c, WORD_B(r4)
    mov a, WORD_C(r4)
    mov WORD_D(r4), old
    xor e, old
    mov old, 0(r4)
    xor e, a
    mov a, WORD_D(r4)
    dec limbs
    jnz .Lmix
    /* The last bytes were inverted like the rest, and should have had their step constants. */
    .irp word, WORD_E, WORD_A, WORD_D
    mov.b @constants+, old
    inv old
    xor.b old, \word + 7(r4)
    .endr
    cmp #.Lconstants_end, constants
    jne .Lstep
    ret
end_function sponge_permute
