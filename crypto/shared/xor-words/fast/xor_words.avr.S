    .section .text.xor_words, "ax"
    .balign 2
    .global xor_words
    .type xor_words, %function
xor_words:
    movw    r30, r24
    movw    r26, r22
    movw    r24, r28
    movw    r28, r20
1:  .rept 4
    ld      r0, X+
    ld      r19, Y+
    eor     r0, r19
    st      Z+, r0
    .endr
    dec     r18
    brne    1b
    movw    r28, r24
    ret
    .size xor_words, . - xor_words
