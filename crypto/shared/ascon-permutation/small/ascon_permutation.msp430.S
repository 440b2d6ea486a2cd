/* The Ascon permutation in little flash on the MSP430. The state stays in memory. The substitution
 * loops over 16-bit limbs; the diffusion loops over words, and rotates each by as many limbs and
 * bits as a table says, adding it to its place in memory. The round constant is also the counter. */
#include "sponge_macros.inc"

#define FIRST_CONSTANT 0xf0
#define FIRST_DATA_CONSTANT 0xb4
#define CONSTANT_STEP 0x0f
#define END_CONSTANT 0x3c

/* The substitution, with the sums a = x1 ^ x2, b = x3 ^ x4 and c = x0 ^ x4. */
#define x0 r5
#define x1 r6
#define sum_a r7
#define sum_b r8
#define x4 r9
#define y1 r10
#define sum_c r11
/* The diffusion has the word in r5 to r8. */
#define t r9
#define distance r10
#define table r13
#define count r14
#define constant r15

/* Right rotations, the second counted from the first. */
.macro rotations first, second
    .byte \first, \second - \first
.endm

flash_table ascon_rotations
    rotations 19, 28
    rotations 39, 61
    rotations 1, 6
    rotations 10, 17
    rotations 7, 41
.Lrotations_end:

function sponge_permute
#ifdef TAG_OFFSET
    bit #DOMAIN_MASK, r15
    mov #FIRST_DATA_CONSTANT, constant
    jnz .Lround
#endif
    mov #FIRST_CONSTANT, constant
.Lround:
    xor constant, 16(r4)
    mov #4, count
.Lsubstitute:
    mov @r4+, x0
    mov 8 - 2(r4), x1
    mov 16 - 2(r4), sum_a
    mov 24 - 2(r4), sum_b
    mov 32 - 2(r4), x4
    xor x1, sum_a
    mov sum_b, y1
    xor x1, y1
    xor x4, sum_b
    mov x0, sum_c
    xor x4, sum_c
    and sum_b, x4 /* y2 = ~(x4 & b ^ a) */
    xor sum_a, x4
    inv x4
    mov x4, 16 - 2(r4)
    bis sum_b, x0 /* y3 = (x0 | b) ^ a */
    xor sum_a, x0
    mov x0, 24 - 2(r4)
    bis sum_a, y1 /* y1 = (x1 ^ x3 | a) ^ c */
    xor sum_c, y1
    mov y1, 8 - 2(r4)
    xor sum_c, sum_a /* y0 = (a ^ c | x1) ^ b */
    bis x1, sum_a
    xor sum_b, sum_a
    mov sum_a, 0 - 2(r4)
    bic sum_c, x1 /* y4 = x1 & ~c ^ b */
    xor sum_b, x1
    mov x1, 32 - 2(r4)
    dec count
    jnz .Lsubstitute
    sub #8, r4

    mov #ascon_rotations, table
.Lword:
    .irp limb, r5, r6, r7, r8
    mov @r4+, \limb
    .endr
.Lrotation:
    mov.b @table+, distance
    jmp 2f
1:  mov r5, t
    mov r6, r5
    mov r7, r6
    mov r8, r7
    mov t, r8
2:  sub #16, distance
    jhs 1b
    /* No distance is a multiple of 16. */
    and #15, distance
3:  bit #1, r5
    .irp limb, r8, r7, r6, r5
    rrc \limb
    .endr
    dec distance
    jnz 3b
    xor r5, -8(r4)
    xor r6, -6(r4)
    xor r7, -4(r4)
    xor r8, -2(r4)
    /* The table is aligned, so the pointer is odd between a word's two rotations. */
    bit #1, table
    jnz .Lrotation
    cmp #.Lrotations_end, table
    jne .Lword
    sub #STATE_BYTES, r4

    sub #CONSTANT_STEP, constant
    cmp #END_CONSTANT, constant
    jne .Lround
    ret
end_function sponge_permute
