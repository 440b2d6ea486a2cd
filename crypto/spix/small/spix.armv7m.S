/* SPIX, with sLiSCP-light-256 as a loop over its steps. */
#include "simeck_state.inc"
#include "simeck_absorb.inc"

#define X0 0
#define X1 8
#define X2 16
#define X3 24

#define DATA_STEPS 9                /* twice as many around the key */
#define CONSTANTS_PER_STEP 4

duplex_hooks X1, X3, X0, X2
absorb_hook X1, X3
permutation_entry words=4

function simeck_permute
    push    {r4-r7, lr}
    ldr     r2, [r0, #X3 + 4]
    eors    r2, r1
    str     r2, [r0, #X3 + 4]
    movs    r2, #DATA_STEPS * CONSTANTS_PER_STEP
    cbnz    r1, 1f
    lsls    r2, #1
1:  adr     r1, .Lconstants
    add     r12, r1, r2
2:  ldm     r0!, {r2-r5}
    bl      simeck_box_and_mix      /* u, and the new X3 */
    strd    r4, r5, [r0, #X0 - X2]
    ldrd    r4, r5, [r0, #X3 - X2]
    strd    r2, r3, [r0, #X3 - X2]
    ldm     r0!, {r2, r3}
    bl      simeck_box_and_mix      /* v, and the new X1 */
    subs    r0, #X3 - X1
    stm     r0!, {r2-r5}
    subs    r0, #X3
    cmp     r1, r12
    bne     2b
    pop     {r4-r7, pc}
end_function simeck_permute

/* A step to a line, in the order of use: rc0, sc0, rc1, sc1. */
    .balign 4
.Lconstants:
    .byte 0x0f, 0x08, 0x47, 0x64
    .byte 0x04, 0x86, 0xb2, 0x6b
    .byte 0x43, 0xe2, 0xb5, 0x6f
    .byte 0xf1, 0x89, 0x37, 0x2c
    .byte 0x44, 0xe6, 0x96, 0xdd
    .byte 0x73, 0xca, 0xee, 0x99
    .byte 0xe5, 0x17, 0x4c, 0xea
    .byte 0x0b, 0x8e, 0xf5, 0x0f
    .byte 0x47, 0x64, 0x07, 0x04
    .byte 0xb2, 0x6b, 0x82, 0x43
    .byte 0xb5, 0x6f, 0xa1, 0xf1
    .byte 0x37, 0x2c, 0x78, 0x44
    .byte 0x96, 0xdd, 0xa2, 0x73
    .byte 0xee, 0x99, 0xb9, 0xe5
    .byte 0x4c, 0xea, 0xf2, 0x0b
    .byte 0xf5, 0x0f, 0x85, 0x47
    .byte 0x07, 0x04, 0x23, 0xb2
    .byte 0x82, 0x43, 0xd9, 0xb5
