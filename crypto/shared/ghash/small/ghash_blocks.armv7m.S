/* GHASH bit by bit, by Horner's rule from the last bit, with no table. In big-endian words,
 * multiplying by x is a shift to the right. */
#include "thumb.inc"

/* r1 is all ones for a bit of 0. */
.macro add_masked sum, word
    rev     \word, \word
    bic     \word, r1
    eor     \sum, \word
.endm

function ghash_blocks
    push    {r1, r4-r11, lr}
.Lblock:
    .irp word, r4, r5, r6, r7
    movs    \word, #0
    .endr
    mov     r12, #128
.Lbit:
    tst     r12, #7
    bne     1f
    lsr     r1, r12, #3
    subs    r1, #1
    ldrb    lr, [r0, r1]
    ldrb    r1, [r2, r1]
    eor     lr, r1
1:  lsrs    r4, #1
    rrxs    r5, r5
    rrxs    r6, r6
    rrxs    r7, r7
    sbcs    r1, r1
    mvns    r1, r1
    and     r1, #0xE1000000
    eors    r4, r1
    ldr     r1, [sp]
    ldm     r1, {r8-r11}
    lsrs    lr, #1
    sbcs    r1, r1
    add_masked r4, r8
    add_masked r5, r9
    add_masked r6, r10
    add_masked r7, r11
    subs    r12, #1
    bne     .Lbit
    .irp word, r4, r5, r6, r7
    rev     \word, \word
    .endr
    stm     r0, {r4-r7}
    adds    r2, #16
    subs    r3, #1
    bne     .Lblock
    pop     {r1, r4-r11, pc}
end_function ghash_blocks
