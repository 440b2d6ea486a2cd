/* MAC611's hash in six long multiplies a block, with no shifting or masking.
 *
 * With A = key * 2^31 and B = key * 2^63, each split at bit 31, and x = x0 + x1 * 2^32:
 *     x * key = (x0 * A1 + x1 * B1) + (x0 * A0 + x1 * B0) / 2^31
 * and dividing a word by 2^31 is multiplying it by 2^30. For any 64-bit x the result is below
 * 3 * 2^62 + 2^33, so a block can be added to it and nothing ever needs folding. */
#include "thumb.inc"
#include "mac611_tuning.h"

#define H0 r0
#define H1 r1
#define MESSAGE r2
#define LEFT r3
#define X0 r4
#define X1 r5
#define L0 r6
#define L1 r7
#define A0 r8
#define A1 r9
#define B0 r10
#define B1 r11
#define TWO r12
#define TWO_TO_30 lr

/* `first` is umull to set the sum, or umlal to add to it. */
.macro multiply first, sum0, sum1, x0, x1
    umull   L0, L1, \x0, A0
    umlal   L0, L1, \x1, B0
    \first  \sum0, \sum1, \x0, A1
    umlal   \sum0, \sum1, \x1, B1
    umlal   \sum0, \sum1, L0, TWO_TO_30
    umlal   \sum0, \sum1, L1, TWO
.endm

/* The upper load takes in a byte of the block before or after, whichever leaves its address even. */
.macro load_block low, high, offset
    ldr     \low, [MESSAGE, #\offset]
    .if \offset % 2
    ldr     \high, [MESSAGE, #\offset + 3]
    lsrs    \high, #8
    .else
    ldr     \high, [MESSAGE, #\offset + 4]
    bic     \high, #0xff000000
    .endif
.endm

function mac611_absorb
    save_r0_and_registers
    ldm     r1, {A0, A1, B0, B1}
    ldrd    H0, H1, [r0]
    mov     TWO, #2
    mov     TWO_TO_30, #1 << 30
#if MAC611_UNROLLED
    subs    LEFT, #28
    blo     2f
    .balign 4
1:  load_block X0, X1, 0
    adds    X0, H0
    adcs    X1, H1
    load_block H0, H1, 7
    multiply umlal, H0, H1, X0, X1
    load_block X0, X1, 14
    multiply umlal, X0, X1, H0, H1
    load_block H0, H1, 21
    multiply umlal, H0, H1, X0, X1
    multiply umull, X0, X1, H0, H1
    mov     H0, X0
    mov     H1, X1
    adds    MESSAGE, #28
    subs    LEFT, #28
    bhs     1b
2:  adds    LEFT, #28
#endif
    b       .Lnext
.Lwhole_block:
    ldr     X0, [MESSAGE]
    ldr     X1, [MESSAGE, #3]
    adds    MESSAGE, #7
    lsrs    X1, #8
.Ladd_and_multiply:
    adds    X0, H0
    adcs    X1, H1
    multiply umull, H0, H1, X0, X1
.Lnext:
    subs    LEFT, #7
    bhs     .Lwhole_block
    adds    LEFT, #7
    beq     .Ldone
    movs    X0, #0
    movs    X1, #0
3:  lsls    X1, #8
    orr     X1, X1, X0, lsr #24
    subs    LEFT, #1
    ldrb    L0, [MESSAGE, LEFT]
    orr     X0, L0, X0, lsl #8
    bne     3b
    b       .Ladd_and_multiply
.Ldone:
    pop     {r2}
    str     H0, [r2]
    str     H1, [r2, #4]
    restore_and_return
end_function mac611_absorb
