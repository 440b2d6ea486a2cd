/* Multiplies r0 and r1 by the key at r7 with sixteen products of 16 bits; mac611_key.c describes
 * the rows. The result is below 2^63. Destroys r2 to r6, r8, r9 and r12. */
#define EVEN0 r0
#define EVEN1 r1
#define ODD0 r2
#define ODD1 r3
#define LIMB r6
#define CARRIES r12 /* out of EVEN1, less one for each row that is added */

.macro add_products low, high
    ldm     r7!, {r4, r5}
    muls    r4, LIMB
    muls    r5, LIMB
    adds    \low, r4
    adcs    \high, r5
.endm

.macro add_row note_carry
    add_products EVEN0, EVEN1
    sbcs    r4, r4
    \note_carry CARRIES, r4
    add_products ODD0, ODD1
.endm

.macro multiply_by_key
    uxth    LIMB, r0
    mov     r8, r0
    mov     r9, r1
    ldm     r7!, {EVEN0, EVEN1, ODD0, ODD1}
    .irp product, EVEN0, EVEN1, ODD0, ODD1
    muls    \product, LIMB
    .endr
    mov     LIMB, r8
    lsrs    LIMB, #16
    add_row mov
    mov     LIMB, r9
    uxth    LIMB, LIMB
    add_row add
    mov     LIMB, r9
    lsrs    LIMB, #16
    add_row add
    subs    r7, #64

    /* EVEN + ODD * 2^16, with what lies above bit 61 gathered in r4. */
    mov     r4, CARRIES
    adds    r4, #3
    lsls    r4, #3
    lsrs    r5, EVEN1, #29
    adds    r4, r5
    lsrs    r5, ODD1, #13
    adds    r4, r5
    lsls    EVEN1, #3
    lsrs    EVEN1, #3
    lsls    ODD1, #19
    lsrs    ODD1, #3
    adds    EVEN0, r4
    adcs    EVEN1, ODD1
    lsls    r4, ODD0, #16
    lsrs    ODD0, #16
    adds    EVEN0, r4
    adcs    EVEN1, ODD0
.endm
