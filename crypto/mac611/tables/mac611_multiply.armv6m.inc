/* Multiplies r0 and r1 by the key as a sum of eight entries of the table at r7, which
 * mac611_key.S describes. The result is below 2^61 + 8. Destroys r2 to r6. */
#define OFFSET_MASK r6

.macro address_of_entry word, byte
    .if \byte == 0
    lsls    r4, \word, #6
    .else
    lsrs    r4, \word, #8 * \byte - 6
    .endif
    ands    r4, OFFSET_MASK
    adds    r4, r7
.endm

.macro add_entry word, position
    address_of_entry \word, (\position % 4)
    ldr     r5, [r4, #8 * \position + 4]
    ldr     r4, [r4, #8 * \position]
    adds    r2, r4
    adcs    r3, r5
.endm

.macro multiply_by_key
    movs    OFFSET_MASK, #255
    lsls    OFFSET_MASK, #6
    address_of_entry r0, 0
    ldm     r4!, {r2, r3}
    .irp position, 1, 2, 3
    add_entry r0, \position
    .endr
    .irp position, 4, 5, 6, 7
    add_entry r1, \position
    .endr
    movs    r1, #0
    lsrs    r0, r3, #29
    lsls    r3, #3
    lsrs    r3, #3
    adds    r0, r2
    adcs    r1, r3
.endm
