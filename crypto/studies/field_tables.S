/* A polynomial hash over GF(2^64) or GF(2^128) that multiplies by table, for the field study.
 *
 * Build it with WORDS (2 or 4) and CHUNK_BITS (1, 4 or 8). The context is the table: for each chunk
 * of an element, every value of that chunk times the key. Elements are little-endian, and bit i is
 * the coefficient of x^i. It borrows the MAC interface but is no MAC: the output is the bare hash,
 * buffers must be aligned, and the message must be one or more whole elements. */
#include "thumb.inc"

#if WORDS == 2
#define ELEMENT r0-r1
#define TOP_WORD r1
#define LOG_ELEMENT_BYTES 3
#define REDUCTION 0x1b /* x^64 = x^4 + x^3 + x + 1 */
#else
#define ELEMENT r0-r3
#define TOP_WORD r3
#define LOG_ELEMENT_BYTES 4
#define REDUCTION 0x87 /* x^128 = x^7 + x^2 + x + 1 */
#endif
#define CHUNKS (32 * WORDS / CHUNK_BITS)
#define BYTES_A_CHUNK (4 * WORDS << CHUNK_BITS)
#define CHUNKS_A_TURN (1 + 7 * (1 / CHUNK_BITS)) /* 8 where the loop would cost as much as a chunk */

/* Reads an element at r6 into r4 and r5, two words at a time, and hands each pair to `use`. */
.macro for_each_pair use
    ldm     r6!, {r4, r5}
    \use    r0, r1
#if WORDS == 4
    ldm     r6!, {r4, r5}
    \use    r2, r3
#endif
.endm

.macro add_to_element low, high
    eors    \low, r4
    eors    \high, r5
.endm

.macro store_sum_at_r7 low, high
    eors    r4, \low
    eors    r5, \high
    stm     r7!, {r4, r5}
.endm

.macro times_x
    asrs    r4, TOP_WORD, #31
#if __ARM_ARCH >= 7
    and     r4, #REDUCTION
#else
    movs    r5, #REDUCTION
    ands    r4, r5
#endif
    adds    r0, r0
    adcs    r1, r1
#if WORDS == 4
    adcs    r2, r2
    adcs    r3, r3
#endif
    eors    r0, r4
.endm

/* Each bit of a chunk doubles its entries: the new ones are the old plus that bit's multiple. */
function crypto_mac_setup
    save_r0_and_registers
    movs    r7, r0
    ldr     r4, =CHUNKS * BYTES_A_CHUNK
    adds    r4, r0
    mov     r9, r4
    ldm     r1, {ELEMENT}
1:  .rept CHUNKS_A_TURN
    .if CHUNK_BITS > 1
    mov     r8, r7
    .endif
    movs    r4, #0
    movs    r5, #0
    .rept WORDS / 2
    stm     r7!, {r4, r5}
    .endr
    stm     r7!, {ELEMENT}
    times_x
    .rept CHUNK_BITS - 1
    mov     r6, r8
    mov     r12, r7
2:
    .rept 2
    for_each_pair store_sum_at_r7
    .endr
    cmp     r6, r12
    bne     2b
    times_x
    .endr
    .endr
    cmp     r7, r9
    beq     3f
    b       1b
3:  add     sp, #4
    restore_and_return
end_function crypto_mac_setup

#define TABLE r12
#define SAVED_TABLE 0
#define SAVED_NEXT 4
#define SAVED_END 8

#if __ARM_ARCH >= 7

.macro begin_product
    .set offset, 0
.endm

/* Adds the entry for the chunk at bit `shift` of `word`. */
.macro add_entry word
    .if offset == 4096
    add     TABLE, #4096
    .set offset, 0
    .endif
    ubfx    r7, \word, #shift, #CHUNK_BITS
    add     r7, TABLE, r7, lsl #LOG_ELEMENT_BYTES
    ldr     r4, [r7, #offset]
    ldr     r5, [r7, #offset + 4]
#if WORDS == 4
    ldr     r6, [r7, #offset + 8]
    ldr     r7, [r7, #offset + 12]
    eors    r2, r6
    eors    r3, r7
#endif
    add_to_element r0, r1
    .set offset, offset + BYTES_A_CHUNK
.endm

#else

.macro begin_product
    movs    r7, #1
    lsls    r7, #LOG_ELEMENT_BYTES + CHUNK_BITS
    mov     lr, r7
    subs    r7, #4 * WORDS
.endm

/* Adds the entry for the chunk at bit `shift` of `word`. r7 masks an entry's offset. */
.macro add_entry word
#if WORDS == 4
    mov     r6, \word
    offset_of_entry r6
#else
    offset_of_entry \word
#endif
    add     r6, TABLE
    add     TABLE, lr
    for_each_pair add_to_element
.endm

.macro offset_of_entry word
    .if shift <= LOG_ELEMENT_BYTES
    lsls    r6, \word, #LOG_ELEMENT_BYTES - shift
    .else
    lsrs    r6, \word, #shift - LOG_ELEMENT_BYTES
    .endif
    ands    r6, r7
.endm

#endif

.macro move_out word, copy
    mov     \copy, \word
    movs    \word, #0
.endm

.macro add_entries words:vararg
    .irp word, \words
    .set shift, 0
    .rept 32 / CHUNK_BITS
    add_entry \word
    .set shift, shift + CHUNK_BITS
    .endr
    .endr
.endm

function crypto_mac
    mov     r12, r0
    movs    r0, r1
    save_r0_and_registers
    mov     r1, r12
    adds    r3, r2
    push    {r1-r3}
    movs    r6, r2
    .irp word, r0, r1, r2, r3
    movs    \word, #0
    .endr
#if WORDS == 4
1:  for_each_pair add_to_element
    begin_product
    str     r6, [sp, #SAVED_NEXT]
    ldr     r4, [sp, #SAVED_TABLE]
    mov     TABLE, r4
    move_out r0, r8
    move_out r1, r9
    move_out r2, r10
    move_out r3, r11
    add_entries r8, r9, r10, r11
    ldr     r6, [sp, #SAVED_NEXT]
    ldr     r5, [sp, #SAVED_END]
    cmp     r6, r5
    beq     2f
    bl      1b /* further than B reaches on ARMv6-M */
#else
    /* The narrow field leaves registers for what the wide one keeps on the stack. */
    mov     r8, TABLE
    ldr     r4, [sp, #SAVED_END]
    mov     r10, r4
    begin_product
1:  for_each_pair add_to_element
    mov     r9, r6
    mov     TABLE, r8
    move_out r0, r2
    move_out r1, r3
    add_entries r2, r3
    mov     r6, r9
    cmp     r6, r10
    beq     2f
    b       1b
#endif
2:  pop     {r4-r7}
    stm     r7!, {ELEMENT}
    restore_and_return
end_function crypto_mac
