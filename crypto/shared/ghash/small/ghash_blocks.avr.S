/* GHASH bit by bit, by Horner's rule from the last bit, with no table. The state's bytes wait on
 * the stack while the product takes their place. */

#define BYTE r15
#define MASK r14
#define BITS r16
#define CELL r17

    .section .text.ghash_blocks, "ax"
    .balign 2
    .global ghash_blocks
    .type ghash_blocks, %function
ghash_blocks:
    .irp n, 14, 15, 16, 17
    push    r\n
    .endr
.Lblock:
    movw    r26, r24
    movw    r30, r20
    ldi     BITS, -16
1:  ld      r0, X
    st      X+, r1
    ld      CELL, Z+
    eor     r0, CELL
    push    r0
    inc     BITS
    brne    1b
    movw    r20, r30
.Lbit:
    mov     CELL, BITS
    andi    CELL, 7
    brne    1f
    pop     BYTE
1:  lsr     BYTE
    sbc     MASK, MASK
    movw    r26, r24
    movw    r30, r22
    ldi     CELL, 16
    mov     r1, CELL
    clc
2:  ld      CELL, X                     ; only ROR changes the carry in this loop
    ror     CELL
    ld      r0, Z+
    and     r0, MASK
    eor     CELL, r0
    st      X+, CELL
    dec     r1
    brne    2b
    sbc     CELL, CELL
    andi    CELL, 0xE1
    movw    r26, r24
    ld      r0, X
    eor     r0, CELL
    st      X, r0
    inc     BITS
    brpl    .Lbit
    subi    r18, 1
    sbci    r19, 0
    brne    .Lblock
    .irp n, 17, 16, 15, 14
    pop     r\n
    .endr
    ret
    .size ghash_blocks, . - ghash_blocks
