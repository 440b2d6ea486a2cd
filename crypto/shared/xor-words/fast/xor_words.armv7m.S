#include "thumb.inc"

function xor_words
    push    {r4}
1:  ldr     r4, [r1], #4
    ldr     r12, [r2], #4
    eor     r4, r12
    str     r4, [r0], #4
    subs    r3, #1
    bne     1b
    pop     {r4}
    bx      lr
end_function xor_words
