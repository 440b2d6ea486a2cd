/* MAC611's hash from sixteen products of 16 bits a block, since the time of the Cortex-M3's long
 * multiply depends on its operands. mac611_key.c describes the rows. The hash stays below 2^63. */
#include "thumb.inc"

#define KEY r1
#define MESSAGE r2
#define LEFT r3
#define H0 r0
#define H1 r4
#define EVEN0 r5
#define EVEN1 r6
#define ODD0 r7
#define ODD1 r8
#define EVEN2 lr

.macro add_row limb, writeback
    ldm     KEY\writeback, {r9-r12}
    .irp product, r9, r10, r11, r12
    mul     \product, \product, \limb
    .endr
    adds    ODD0, r11
    adc     ODD1, r12
    adds    EVEN0, r9
    adcs    EVEN1, r10
    adc     EVEN2, #0
.endm

function mac611_absorb
    save_r0_and_registers
    ldrd    H0, H1, [r0]
    b       .Lnext
    .balign 4
.Lwhole_block:
    ldr     r5, [MESSAGE]
    ldr     r6, [MESSAGE, #3]
    adds    MESSAGE, #7
    lsrs    r6, #8
.Ladd_and_multiply:
    adds    H0, r5
    adcs    H1, r6
    uxth    r9, H0
    ldm     KEY!, {EVEN0, EVEN1, ODD0, ODD1}
    .irp product, EVEN0, EVEN1, ODD0, ODD1
    mul     \product, \product, r9
    .endr
    mov     EVEN2, #0
    lsrs    H0, #16
    add_row H0, !
    uxth    H0, H1
    add_row H0, !
    lsrs    H1, #16
    add_row H1
    subs    KEY, #48

    /* EVEN + ODD * 2^16, with what lies above bit 61 gathered in H0. */
    lsrs    H0, EVEN1, #29
    add     H0, H0, EVEN2, lsl #3
    add     H0, H0, ODD1, lsr #13
    bic     H1, EVEN1, #7 << 29
    lsl     ODD1, #19
    adds    H0, EVEN0
    adc     H1, H1, ODD1, lsr #3
    adds    H0, H0, ODD0, lsl #16
    adc     H1, H1, ODD0, lsr #16
.Lnext:
    subs    LEFT, #7
    bhs     .Lwhole_block
    adds    LEFT, #7
    beq     .Ldone
    movs    r5, #0
    movs    r6, #0
1:  lsls    r6, #8
    orr     r6, r6, r5, lsr #24
    subs    LEFT, #1
    ldrb    r7, [MESSAGE, LEFT]
    orr     r5, r7, r5, lsl #8
    bne     1b
    b       .Ladd_and_multiply
.Ldone:
    pop     {r2}
    str     H0, [r2]
    str     H1, [r2, #4]
    restore_and_return
end_function mac611_absorb
