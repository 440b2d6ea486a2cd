/* The WAGE permutation as a loop over its rounds. The state slides along a buffer on the stack.
 *
 * r0 cell 0   r1 the constant   r2 SB   r3 WGP   r4 the feedback   r7 rounds left */
#include "thumb_macros.inc"

#define ROUNDS 111
#define BUFFER_BYTES 148

.macro substitute target, table, source
    ldrb    r5, [r0, #\source]
    ldrb    r6, [r0, #\target]
    ldrb    r5, [\table, r5]
    eors    r6, r5
    .if \target == 19
    eors    r6, r1
    .endif
    strb    r6, [r0, #\target]
.endm

/* Loads come in pairs, because one straight after another takes a single cycle. */
.macro add_taps first, second
    ldrb    r5, [r0, #\first]
    ldrb    r6, [r0, #\second]
    eors    r4, r5
    eors    r4, r6
.endm

.macro next_constant
    eor     r5, r1, r1, lsr #1
    bfi     r1, r5, #7, #1
    lsrs    r1, #1
.endm

function crypto_permutation
    push    {r0, r4-r7, lr}
    sub     sp, #BUFFER_BYTES
    mov     r1, sp
    bl      copy_cells
    mov     r0, sp
    movs    r1, #0x7f
    ldr     r2, =wage_tables
    add     r3, r2, #128
    movs    r7, #ROUNDS

1:  ldrb    r5, [r0, #36]
    ldrb    r4, [r0]
    ldrb    r5, [r3, r5]
    ldrb    r6, [r0, #6]
    lsrs    r4, #1                  /* omega; a skipped EOR takes as long as one that is done */
    it      cs
    eorcs   r4, #0x78
    eors    r4, r5
    eors    r4, r6
    add_taps 8, 12
    add_taps 13, 19
    add_taps 24, 26
    add_taps 30, 31

    substitute 5, r2, 8
    substitute 11, r2, 15
    substitute 19, r3, 18
    substitute 24, r2, 27
    substitute 30, r2, 34
    next_constant
    eors    r4, r1
    strb    r4, [r0, #37]
    next_constant
    adds    r0, #1
    subs    r7, #1
    bne     1b

    ldr     r1, [sp, #BUFFER_BYTES]
    bl      copy_cells
    add     sp, #BUFFER_BYTES + 4
    pop     {r4-r7, pc}
end_function crypto_permutation

/* From r0 to r1: the first byte, then nine words. */
    .type copy_cells, %function
copy_cells:
    ldrb    r2, [r0]
    strb    r2, [r1]
    movs    r3, #33
1:  ldr     r2, [r0, r3]
    str     r2, [r1, r3]
    subs    r3, #4
    bpl     1b
    bx      lr
end_function copy_cells
    .ltorg
