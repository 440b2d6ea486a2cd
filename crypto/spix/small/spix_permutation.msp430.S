/* sLiSCP-light-256 in little flash and RAM on the MSP430: the state stays in memory as big-endian
 * words, each step calls the box twice, and a loop mixes the words 16 bits at a time. It needs no
 * stack beyond the call of the box. */
#include "sponge_macros.inc"

#include "spix_step_table.inc"

#define boxed r5
#define old r6
#define limbs r9
#define constants r13
#define constants_end r14

flash_table spix_constants
    spix_step_table

function sponge_permute
    mov #spix_constants, constants
    mov #spix_constants + SPIX_STEPS * SPIX_CONSTANTS_PER_STEP, constants_end
    and #DOMAIN_MASK, r15
    jz .Lstep
    sub #(SPIX_STEPS - SPIX_DATA_STEPS) * SPIX_CONSTANTS_PER_STEP, constants_end
    xor.b r15, WORD_X3 + 7(r4)
.Lstep:
    call #simeck_box
    call #simeck_box
    /* From the end of the words to their start, which brings r4 back to the state. */
    sub #WORD_X3, r4
    mov #4, limbs
.Lmix:
    decd r4
    mov @r4, boxed
    mov WORD_X0(r4), old
    mov boxed, WORD_X0(r4)
    xor boxed, old
    inv old
    mov WORD_X3(r4), boxed
    mov old, WORD_X3(r4)
    mov WORD_X2(r4), old
    mov boxed, WORD_X2(r4)
    xor boxed, old
    inv old
    mov old, 0(r4)
    dec limbs
    jnz .Lmix
    /* The last bytes were inverted like the rest, and should have had their step constants. */
    .irp word, WORD_X3, WORD_X1
    mov.b @constants+, old
    inv old
    xor.b old, \word + 7(r4)
    .endr
    cmp constants_end, constants
    jne .Lstep
    ret
end_function sponge_permute
