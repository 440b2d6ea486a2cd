/* GHASH bit by bit, by Horner's rule from the last bit, with no table. The state's bytes wait on
 * the stack while the product takes their place. */

#define BITS r10
#define BYTE r9
#define MASK r8
#define CARRY r7
#define CELL r6

    .section .text.ghash_blocks, "ax"
    .balign 2
    .global ghash_blocks
    .type ghash_blocks, %function
ghash_blocks:
    .irp word, r6, r7, r8, r9, r10
    push    \word
    .endr
.Lblock:
    mov     #16, BITS
    sub     BITS, sp
1:  mov.b   @r12+, CELL
    clr.b   -1(r12)
    xor.b   @r14+, CELL
    dec     BITS
    mov     BITS, r11
    add     sp, r11
    mov.b   CELL, 0(r11)
    tst     BITS
    jnz     1b
    sub     #16, r12
.Lbit:
    bit     #15, BITS
    jnz     1f
    pop     BYTE
1:  rra     BYTE
    subc    MASK, MASK                  /* all ones for a bit of 0 */
    clr     CARRY
    mov     #16, r11
2:  mov.b   @r13+, CELL
    bic     MASK, CELL
    rra     CARRY
    rrc.b   @r12
    rlc     CARRY
    xor.b   CELL, 0(r12)
    inc     r12
    dec     r11
    jnz     2b
    sub     #16, r12
    sub     #16, r13
    dec     CARRY
    mov     #0xE1, CELL
    bic     CARRY, CELL
    xor.b   CELL, 0(r12)
    inc.b   BITS
    jn      3f
    jmp     .Lbit
3:  dec     r15
    jnz     .Lblock
    .irp word, r10, r9, r8, r7, r6
    pop     \word
    .endr
    ret
    .size ghash_blocks, . - ghash_blocks
