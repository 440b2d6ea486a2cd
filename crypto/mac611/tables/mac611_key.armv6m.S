/* Builds the table with additions alone. The 8 bytes at 64 * b + 8 * i hold b * 256^i * key, and
 * are at most 2^61 - 1. */
#include "thumb.inc"

#define ENTRY r0
#define END r12
#define STEP0 r2
#define STEP1 r3
#define VALUE0 r4
#define VALUE1 r5
#define MASK r6
#define ZERO r7

function mac611_expand_key
    push    {r4-r7, lr}
    movs    r1, #64
    adds    r1, ENTRY
    mov     lr, r1
    ldr     MASK, =(1 << 29) - 1
    movs    ZERO, #0
1:  ldr     r1, =16384
    adds    r1, ENTRY
    mov     END, r1
    movs    VALUE0, #0
    movs    VALUE1, #0
2:  .rept 4
    stm     ENTRY!, {VALUE0, VALUE1}
    adds    ENTRY, #56
    adds    VALUE0, STEP0
    adcs    VALUE1, STEP1
    lsrs    r1, VALUE1, #29
    ands    VALUE1, MASK
    adds    VALUE0, r1
    adcs    VALUE1, ZERO
    .endr
    cmp     ENTRY, END
    bne     2b
    /* 256 steps make the step of the next byte position. */
    movs    STEP0, VALUE0
    movs    STEP1, VALUE1
    ldr     r1, =16384 - 8
    subs    ENTRY, r1
    cmp     ENTRY, lr
    bne     1b
    pop     {r4-r7, pc}
end_function mac611_expand_key
