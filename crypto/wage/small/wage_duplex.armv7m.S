/* Where WAGE-AE-128 keeps key, nonce, rate and tag. The state is the 37 cells, a byte each.
 * Bits are counted from the most significant. */
#include "thumb_macros.inc"

#define STATE_BYTES 40
#define SPARE_CELL 18

/* XORs the 8 bytes at r1 into the ten cells of the state at r0 that r3 lists; the tenth gets only
 * its leading bit. Moves r3 on, and destroys r1 and r4 to r7. */
    .section .text.wage_duplex, "ax", %progbits
    .type scatter, %function
scatter:
    load_block r4, r5, r1, 0
    movs    r1, #10
1:  ldrb    r6, [r3]
    ldrb    r7, [r0, r6]
    eor     r7, r7, r4, lsr #25
    strb    r7, [r0, r6]
    lsls    r4, #7
    orr     r4, r4, r5, lsr #25
    lsls    r5, #7
    adds    r3, #1
    subs    r1, #1
    bne     1b
    bx      lr
end_function scatter

/* Writes 8 bytes at r1 from the ten cells of the state at r0 that r3 lists: nine whole cells and
 * the leading bit of the last. r2 is how many more bits to drop in front and take at the end. */
    .type gather, %function
gather:
    push    {r4-r7, lr}
    movs    r7, #9
1:  ldrb    r6, [r3], #1
    ldrb    r6, [r0, r6]
    subs    r7, #1
    bmi     2f
    lsls    r4, #7
    orr     r4, r4, r5, lsr #25
    orr     r5, r6, r5, lsl #7
    b       1b
2:  lsls    r6, #25
    cbz     r2, 3f
    lsls    r6, #2                  /* the tag ends with the bits of weight 10 and 08 */
3:  lsls    r6, #1
    adcs    r5, r5
    adcs    r4, r4
    subs    r2, #1
    bpl     3b
    store_block r4, r5, r1, 0
    pop     {r4-r7, pc}
end_function gather

function duplex_start, wage_duplex
    push    {r4-r7, lr}
    movs    r3, #0
    movs    r4, #STATE_BYTES
1:  subs    r4, #4
    str     r3, [r0, r4]
    bne     1b

    /* The four halves wait on the stack. They go in last first, since each spare bit enters at the
     * top of its cell and pushes the others down. */
    mov     r4, r1
    add     r3, r1, #8
    add     r1, r2, #8
    push    {r1-r4}
    adr     r3, .Lload_cells
    movs    r2, #4
2:  ldrb    r1, [r0, #SPARE_CELL]
    lsrs    r1, #1
    strb    r1, [r0, #SPARE_CELL]
    pop     {r1}
    bl      scatter
    subs    r2, #1
    bne     2b
    b       .Lpermute
end_function duplex_start

function duplex_absorb, wage_duplex
    push    {r4-r7, lr}
    adr     r3, .Lrate_cells
    bl      scatter
    rbit    r2, r2                  /* the domain's two bits lead S0, in reverse order */
    ldrb    r1, [r0]
    eor     r1, r1, r2, lsr #25
    strb    r1, [r0]
.Lpermute:
    pop     {r4-r7, lr}
    b       crypto_permutation
end_function duplex_absorb

function duplex_rate, wage_duplex
    adr     r3, .Lrate_cells
    movs    r2, #0
    b       gather
end_function duplex_rate

function duplex_tag, wage_duplex
    push    {lr}
    adr     r3, .Ltag_cells
    movs    r2, #0
    bl      gather
    adds    r1, #8
    subs    r3, #1                  /* S13 lies across the two halves */
    movs    r2, #1
    bl      gather
    pop     {pc}
end_function duplex_tag

    .balign 4
.Lload_cells:
    .byte   13, 33, 14, 34, 15, 35, 17, 36, 16, SPARE_CELL
    .byte   28, 9, 29, 10, 30, 11, 31, 12, 32, SPARE_CELL
    .byte   23, 5, 24, 6, 25, 7, 26, 8, 27, SPARE_CELL
    .byte   0, 19, 1, 20, 2, 21, 3, 22, 4, SPARE_CELL
.Lrate_cells:
    .byte   8, 9, 15, 16, 18, 27, 28, 34, 35, 36
    .balign 4
.Ltag_cells:
    .byte   28, 9, 29, 10, 30, 11, 31, 12, 32, 13, 33, 14, 34, 15, 35, 16, 36, 17, SPARE_CELL
