#include "thumb.inc"

function xor_words
    push    {r4, r5, lr}
    lsls    r3, #2
    movs    r4, r0
    orrs    r4, r2
    lsls    r4, #30
    bne     .Lbytes
.Lwords:
    subs    r3, #4
    ldr     r4, [r1, r3]
    ldr     r5, [r2, r3]
    eors    r4, r5
    str     r4, [r0, r3]
    cmp     r3, #0
    bne     .Lwords
    pop     {r4, r5, pc}
.Lbytes:
    subs    r3, #1
    ldrb    r4, [r1, r3]
    ldrb    r5, [r2, r3]
    eors    r4, r5
    strb    r4, [r0, r3]
    cmp     r3, #0
    bne     .Lbytes
    pop     {r4, r5, pc}
end_function xor_words
