/* GHASH by nibbles, with the tables that ghash_setup.S describes. The product is in r0 to r3 and
 * what is shifted out of it in OVERFLOW, which is reduced once a block. */
#include "thumb.inc"

#define OFFSET_MASK r7
#define TABLE r12
#define OVERFLOW lr
#define SAVED_NEXT 0
#define SAVED_END 4

.macro address_of_entry word, table
    mov     r6, \word
    .if position < 2
    lsls    r6, #6 - 4 * position
    .else
    lsrs    r6, #4 * position - 6
    .endif
    ands    r6, OFFSET_MASK
    add     r6, TABLE
    .if \table
    adds    r6, #16 * \table
    .endif
.endm

.macro add_entry word, table
    address_of_entry \word, \table
    ldm     r6!, {r4, r5}
    eors    r0, r4
    eors    r1, r5
    ldm     r6!, {r4, r5}
    eors    r2, r4
    eors    r3, r5
.endm

.macro shift_in word, from
    lsrs    \word, #4
    lsls    r4, \from, #28
    orrs    \word, r4
.endm

.macro times_x_to_4
    .if position == 1
    lsls    r5, r3, #28
    .else
    mov     r5, OVERFLOW
    shift_in r5, r3
    .endif
    mov     OVERFLOW, r5
    shift_in r3, r2
    shift_in r2, r1
    shift_in r1, r0
    lsrs    r0, #4
.endm

function ghash_blocks
    save_r0_and_registers
    mov     TABLE, r1
    lsls    r3, #4
    adds    r3, r2
    push    {r2, r3}
    movs    r6, r2
    ldm     r0, {r0-r3}
    movs    OFFSET_MASK, #15
    lsls    OFFSET_MASK, #6
1:  take_words eors, r0, r1, r2, r3, r6, r4, r5
    str     r6, [sp, #SAVED_NEXT]
    reverse_bytes r0, r1, r2, r3
    mov     r8, r0
    mov     r9, r1
    mov     r10, r2
    mov     r11, r3
    .set position, 0
    .rept 8
    .if position == 0
    address_of_entry r8, 0
    ldm     r6!, {r0-r3}
    .else
    times_x_to_4
    add_entry r8, 0
    .endif
    add_entry r9, 1
    add_entry r10, 2
    add_entry r11, 3
    .set position, position + 1
    .endr
    mov     r4, OVERFLOW
    lsls    r5, r4, #25
    eors    r1, r5
    eors    r0, r4
    .irp step, 1, 1, 5
    lsrs    r4, #\step
    eors    r0, r4
    .endr
    reverse_bytes r0, r1, r2, r3
    ldr     r6, [sp, #SAVED_NEXT]
    ldr     r5, [sp, #SAVED_END]
    cmp     r6, r5
    beq     2f
    b       1b
2:  pop     {r4-r6}
    stm     r6!, {r0-r3}
    restore_and_return
end_function ghash_blocks
