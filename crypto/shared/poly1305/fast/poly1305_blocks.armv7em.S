/* Poly1305's hash in twenty multiplies a block. The hash is in r0 to r4, with r4 at most 4 between
 * blocks. r5 to r8 are a window that slides along the key, which poly1305_hash.c describes. */
#include "thumb.inc"

#define KEY_R1 16
#define SAVED_NEXT 28
#define SAVED_END 32
#define SAVED_STATE 36
#define TOP_BIT 76

/* `low` comes with the carry of the column before. The window's oldest word is used first and then
 * replaced, and r3 down to r0 meet its words from oldest to newest. */
.macro column index, low, high, oldest, second, third, fourth
    mov     \high, #0
    umlal   \low, \high, r4, \oldest
    ldr     \oldest, [sp, #KEY_R1 + 4 * (\index - 1)]
    umlal   \low, \high, r3, \second
    umlal   \low, \high, r2, \third
    umlal   \low, \high, r1, \fourth
    umlal   \low, \high, r0, \oldest
.endm

function poly1305_blocks
    save_r0_and_registers
    ldm     r1, {r4-r10}
    mov     r11, r2
    add     r12, r2, r3, lsl #4
    push    {r4-r12}
    ldm     r0, {r0-r4}
    .balign 4
1:  ldr     r9, [sp, #TOP_BIT]
    ldr     r5, [r11]
    ldr     r6, [r11, #4]
    ldr     r7, [r11, #8]
    ldr     r8, [r11, #12]
    add     r11, #16
    str     r11, [sp, #SAVED_NEXT]
    adds    r0, r5
    adcs    r1, r6
    adcs    r2, r7
    adcs    r3, r8
    adc     r4, r9

    ldm     sp, {r5-r8}
    umull   r9, r10, r3, r5
    umlal   r9, r10, r2, r6
    umlal   r9, r10, r1, r7
    umlal   r9, r10, r0, r8
    column  1, r10, r11, r5, r6, r7, r8
    column  2, r11, r12, r6, r7, r8, r5
    column  3, r12, lr, r7, r8, r5, r6
    mla     r4, r4, r8, lr

    /* What lies at 2^130 or above comes round to the bottom, times 5. */
    bic     r0, r4, #3
    add     r0, r0, r4, lsr #2
    and     r4, #3
    adds    r0, r9
    adcs    r1, r10, #0
    adcs    r2, r11, #0
    adcs    r3, r12, #0
    adc     r4, #0
    ldr     r11, [sp, #SAVED_NEXT]
    ldr     r12, [sp, #SAVED_END]
    cmp     r11, r12
    bne     1b
    add     sp, #SAVED_STATE
    pop     {r5}
    stm     r5!, {r0-r4}
    restore_and_return
end_function poly1305_blocks
