/* The Ascon permutation in little flash on the AVR. The state stays in memory. The substitution
 * loops over byte positions; the diffusion loops over words, and rotates a copy of each by as many
 * bytes and bits as a table says. The round constant is also the round counter. */
#include "sponge_macros.inc"

#define FIRST_CONSTANT 0xf0
#define FIRST_DATA_CONSTANT 0xb4
#define CONSTANT_STEP 0x0f
#define END_CONSTANT 0x3c

/* The substitution, with a = x1 ^ x2, b = x3 ^ x4 and c = x0 ^ x4. */
#define x0 r2
#define x1 r3
#define a r4
#define b r5
#define x4 r6
#define y1 r7
#define c r8
/* The diffusion has the word in r2 to r9 and its rotating copy in r10 to r17. */
#define addend r18
#define distance r19
#define count r20
#define constant r21

/* Right rotations, the second counted from the first. Bit 7 says that the word is done. */
.macro rotations first, second
    .byte \first, 0x80 | (\second - \first)
.endm

flash_table ascon_rotations
    rotations 19, 28
    rotations 39, 61
    rotations 1, 6
    rotations 10, 17
    rotations 7, 41

function sponge_permute
    ldi constant, FIRST_CONSTANT
#ifdef TAG_OFFSET
    andi r22, DOMAIN_MASK
    breq .Lround
    ldi constant, FIRST_DATA_CONSTANT
#endif
.Lround:
    mov addend, constant
    ldi count, 8
.Lsubstitute:
    ld x0, Y
    ldd x1, Y + 8
    ldd a, Y + 16
    ldd b, Y + 24
    ldd x4, Y + 32
    eor a, addend
    clr addend
    eor a, x1
    mov y1, b
    eor y1, x1
    eor b, x4
    mov c, x0
    eor c, x4
    and x4, b /* y2 = ~(x4 & b ^ a) */
    eor x4, a
    com x4
    std Y + 16, x4
    or x0, b /* y3 = (x0 | b) ^ a */
    eor x0, a
    std Y + 24, x0
    or y1, a /* y1 = (x1 ^ x3 | a) ^ c */
    eor y1, c
    std Y + 8, y1
    eor a, c /* y0 = (a ^ c | x1) ^ b */
    or a, x1
    eor a, b
    com c /* y4 = x1 & ~c ^ b */
    and x1, c
    eor x1, b
    std Y + 32, x1
    st Y+, a
    dec count
    brne .Lsubstitute
    sbiw r28, 8

    point_to_table ascon_rotations
    ldi count, 5
.Lword:
    .irp number, 2, 3, 4, 5, 6, 7, 8, 9
    ldd \number, Y + \number - 2
    .endr
    .irp number, 2, 4, 6, 8
    movw \number + 8, \number
    .endr
.Lrotation:
    lpm distance, Z+
    bst distance, 7
    andi distance, 63
    rjmp 2f
1:  mov r0, r10
    .irp number, 10, 11, 12, 13, 14, 15, 16
    mov \number, \number + 1
    .endr
    mov r17, r0
2:  subi distance, 8
    brsh 1b
    /* No distance is a multiple of 8. */
    andi distance, 7
3:  mov r0, r10
    lsr r0
    .irp number, 17, 16, 15, 14, 13, 12, 11, 10
    ror \number
    .endr
    dec distance
    brne 3b
    .irp number, 2, 3, 4, 5, 6, 7, 8, 9
    eor \number, \number + 8
    .endr
    brtc .Lrotation
    .irp number, 2, 3, 4, 5, 6, 7, 8, 9
    st Y+, \number
    .endr
    dec count
    brne .Lword
    sbiw r28, STATE_BYTES

    subi constant, CONSTANT_STEP
    cpi constant, END_CONSTANT
    breq 4f
    rjmp .Lround
4:  ret
end_function sponge_permute
