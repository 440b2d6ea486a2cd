/* GHASH two bytes at a time, by Horner's rule from the last two. The product is in r4 to r11 as it
 * lies in memory, so that its shift by two bytes is a move of each word to the next register. */

#define STATE 6
#define TABLES 4
#define DATA 2
#define COUNT 0

    .section .text.ghash_times_x, "ax"
    .balign 2
    .global ghash_times_x
    .type ghash_times_x, %function
ghash_times_x:
    clrc
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    rrc.b   \i(r12)
    .endr
    subc    r13, r13
    mov     #0xE1, r14
    bic     r13, r14
    xor.b   r14, 0(r12)
    ret
    .size ghash_times_x, . - ghash_times_x

/* Adds the entry for the low byte's top nibble in r14, from table \table. */
.macro add_entry table
    mov     r14, r13
    and     #0xF0, r13
    add     TABLES(sp), r13
    .if \table
    add     #256 * \table, r13
    .endif
    .irp word, r4, r5, r6, r7, r8, r9, r10, r11
    xor     @r13+, \word
    .endr
.endm

    .section .text.ghash_blocks, "ax"
    .balign 2
    .global ghash_blocks
    .type ghash_blocks, %function
ghash_blocks:
    .irp word, r4, r5, r6, r7, r8, r9, r10, r12, r13, r14, r15
    push    \word
    .endr
.Lblock:
    mov     STATE(sp), r12
    mov     DATA(sp), r14
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    mov.b   @r14+, r13
    xor.b   r13, \i(r12)
    .endr
    mov     r14, DATA(sp)
    add     #16, r12
    .irp word, r4, r5, r6, r7, r8, r9, r10, r11
    clr     \word
    .endr
.Lword:
    /* The word that falls out comes back times 1 + x + x^2 + x^7. */
    swpb    r11
    mov     r11, r13
    clr     r14
    .irp shifts, 5, 1, 1
    clrc
    .rept \shifts                       /* nothing is shifted out of r14, so the carry stays clear */
    rrc     r13
    rrc     r14
    .endr
    xor     r11, r13
    .endr
    swpb    r13
    swpb    r14
    xor     r4, r14
    mov     r10, r11
    mov     r9, r10
    mov     r8, r9
    mov     r7, r8
    mov     r6, r7
    mov     r5, r6
    mov     r14, r5
    mov     r13, r4

    decd    r12
    mov     @r12, r14
    add_entry 0
    swpb    r14
    add_entry 2
    .rept 4
    rla     r14
    .endr
    add_entry 3
    mov     @r12, r14
    .rept 4
    rla     r14
    .endr
    add_entry 1
    cmp     STATE(sp), r12
    jne     .Lword

    .set offset, 0
    .irp word, r4, r5, r6, r7, r8, r9, r10, r11
    mov     \word, offset(r12)
    .set offset, offset + 2
    .endr
    dec     COUNT(sp)
    jnz     .Lblock
    add     #8, sp
    .irp word, r10, r9, r8, r7, r6, r5, r4
    pop     \word
    .endr
    ret
    .size ghash_blocks, . - ghash_blocks
