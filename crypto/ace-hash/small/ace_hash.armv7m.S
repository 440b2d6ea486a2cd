/* ACE-H-256, a byte at a time.
 *
 * r4 output   r5 input   r6 bytes left   r7 the next byte of the rate, as an offset in the state */
#include "ace_words.inc"
#include "thumb_macros.inc"

#define INITIAL_B 0x80404000
/* The state is in native words, so a big-endian half is walked downwards. */
#define FIRST_RATE_BYTE (WORD_A + 3)

function crypto_hash
    push    {r4-r7, lr}
    mov     r4, r0
    mov     r5, r1
    mov     r6, r2
    movs    r0, #0
    movs    r1, #ACE_STATE_BYTES / 4
1:  push    {r0}
    subs    r1, #1
    bne     1b
    ldr     r0, =INITIAL_B
    str     r0, [sp, #WORD_B]

    /* As if a block had just ended, so that the first step permutes. */
    movs    r7, #WORD_C
2:  bl      next_rate_byte
    movs    r1, #0x80
    cbz     r6, 3f
    ldrb    r1, [r5], #1
3:  eors    r0, r1
    strb    r0, [sp, r7]
    subs    r6, #1
    bhs     2b

    movs    r7, #WORD_C
    movs    r6, #0
4:  bl      next_rate_byte
    strb    r0, [r4, r6]
    adds    r6, #1
    cmp     r6, #32
    bne     4b

    movs    r0, #0
    add     sp, #ACE_STATE_BYTES
    pop     {r4-r7, pc}
end_function crypto_hash

/* Moves r7 on, permuting after the last byte of the rate, and returns the byte there in r0. */
    .type next_rate_byte, %function
next_rate_byte:
    push    {lr}
    cmp     r7, #WORD_C
    bne     1f
    add     r0, sp, #4
    movs    r1, #0
    bl      simeck_permute
    movs    r7, #FIRST_RATE_BYTE + 1
1:  cbnz    r7, 2f
    movs    r7, #WORD_C + 4
2:  subs    r7, #1
    add     r0, sp, #4
    ldrb    r0, [r0, r7]
    pop     {pc}
end_function next_rate_byte
    .ltorg
