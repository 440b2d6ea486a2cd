    .section .text.xor_words, "ax"
    .balign 2
    .global xor_words
    .type xor_words, %function
xor_words:
    mov     r12, r11
    bis     r14, r11
    rra     r11
    jc      2f
1:  .irp offset, 0, 2
    mov     @r13+, r11
    xor     @r14+, r11
    mov     r11, \offset(r12)
    .endr
    add     #4, r12
    dec     r15
    jnz     1b
    ret
2:  .irp offset, 0, 1, 2, 3
    mov.b   @r13+, r11
    xor.b   @r14+, r11
    mov.b   r11, \offset(r12)
    .endr
    add     #4, r12
    dec     r15
    jnz     2b
    ret
    .size xor_words, . - xor_words
