/* The permutation on r0 to r3, in eight instructions a round: each rotation rides on the operand
 * of the instruction that next reads its word. */
.macro permute
    .set owed, 0
    .rept 12
    adds    r0, r1
    eor     r1, r0, r1, ror #27
    .if owed
    add     r2, r3, r2, ror #16
    .else
    adds    r2, r3
    .endif
    eor     r3, r2, r3, ror #24
    add     r0, r3, r0, ror #16
    eor     r3, r0, r3, ror #19
    adds    r2, r1
    eor     r1, r2, r1, ror #25
    .set owed, 1
    .endr
    ror     r2, #16
.endm
