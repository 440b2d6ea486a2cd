/* The permutation on r0 to r3. A rotation takes its count from a register, and r4 to r7 are one too
 * few for the five counts. r7 keeps 16; the other four come round in turn, so the count that is
 * needed last, and is given up, is the one just used. */
.macro rotate_by_held word, count, register
    .if held_in_\register == \count
    rors    \word, \register
    .set just_used, \count
    .endif
.endm

.macro rotate_right word, count
    .if held_in_r4 != \count && held_in_r5 != \count && held_in_r6 != \count
    .irp register, r4, r5, r6
    .if held_in_\register == just_used
    movs    \register, #\count
    .set held_in_\register, \count
    .endif
    .endr
    .endif
    rotate_by_held \word, \count, r4
    rotate_by_held \word, \count, r5
    rotate_by_held \word, \count, r6
.endm

.macro permute
    .set held_in_r4, 27
    .set held_in_r5, 24
    .set held_in_r6, 19
    movs    r4, #held_in_r4
    movs    r5, #held_in_r5
    movs    r6, #held_in_r6
    movs    r7, #16
    .rept 12
    adds    r0, r1
    rotate_right r1, 27
    eors    r1, r0
    rors    r0, r7
    adds    r2, r3
    rotate_right r3, 24
    eors    r3, r2
    adds    r0, r3
    rotate_right r3, 19
    eors    r3, r0
    adds    r2, r1
    rotate_right r1, 25
    eors    r1, r2
    rors    r2, r7
    .endr
.endm
