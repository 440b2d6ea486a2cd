/* GHASH by nibbles, with the tables that ghash_setup.S describes. The product is in r0 to r3 and
 * what is shifted out of it in OVERFLOW, which is reduced once a block. */
#include "thumb.inc"

#define TABLE r12
#define OVERFLOW lr
#define SAVED_NEXT 0
#define SAVED_END 4

/* Loads an entry into four registers, of which `d` first holds its address. */
.macro load_entry word, table, a, b, c, d
    ubfx    \d, \word, #4 * position, #4
    add     \d, TABLE, \d, lsl #6
    ldr     \a, [\d, #16 * \table]
    ldr     \b, [\d, #16 * \table + 4]
    ldr     \c, [\d, #16 * \table + 8]
    ldr     \d, [\d, #16 * \table + 12]
.endm

.macro add_entry word, table
    load_entry \word, \table, r4, r5, r6, r7
    eors    r0, r4
    eors    r1, r5
    eors    r2, r6
    eors    r3, r7
.endm

/* product = product * x^4 + the entry of table 0. */
.macro shift_and_add_entry
    .if position == 1
    lsl     OVERFLOW, r3, #28
    .else
    lsr     OVERFLOW, #4
    orr     OVERFLOW, OVERFLOW, r3, lsl #28
    .endif
    load_entry r8, 0, r4, r5, r6, r7
    eor     r3, r7, r3, lsr #4
    eor     r3, r3, r2, lsl #28
    eor     r2, r6, r2, lsr #4
    eor     r2, r2, r1, lsl #28
    eor     r1, r5, r1, lsr #4
    eor     r1, r1, r0, lsl #28
    eor     r0, r4, r0, lsr #4
.endm

function ghash_blocks
    save_r0_and_registers
    mov     TABLE, r1
    add     r3, r2, r3, lsl #4
    push    {r2, r3}
    mov     r6, r2
    ldm     r0, {r0-r3}
1:  take_words eors, r0, r1, r2, r3, r6, r4, r5
    str     r6, [sp, #SAVED_NEXT]
    rev     r8, r0
    rev     r9, r1
    rev     r10, r2
    rev     r11, r3
    .set position, 0
    .rept 8
    .if position == 0
    load_entry r8, 0, r0, r1, r2, r3
    .else
    shift_and_add_entry
    .endif
    add_entry r9, 1
    add_entry r10, 2
    add_entry r11, 3
    .set position, position + 1
    .endr
    eor     r0, OVERFLOW
    .irp power, 1, 2, 7
    eor     r0, r0, OVERFLOW, lsr #\power
    .endr
    eor     r1, r1, OVERFLOW, lsl #25
    reverse_bytes r0, r1, r2, r3
    ldr     r6, [sp, #SAVED_NEXT]
    ldr     r7, [sp, #SAVED_END]
    cmp     r6, r7
    bne     1b
    pop     {r4-r6}
    store_words r0, r1, r2, r3, r6
    restore_and_return
end_function ghash_blocks
