/* Builds GHASH's tables. The 16 bytes at 64 * n + 16 * j hold n * x^(32 j) * H as big-endian words,
 * where bit 3 of the nibble n is the coefficient of x^0. One step of Horner's rule then takes a
 * nibble from each of the four words, and a block needs seven shifts in place of 31. */
#include "thumb.inc"

#define TABLE r7
#define END r12

/* Multiplies r0 to r3 by x^count, for a count of at most 25. Destroys r4 and r5. */
.macro times_power_of_x count
    lsls    r4, r3, #32 - \count
    shift_in r3, r2, \count
    shift_in r2, r1, \count
    shift_in r1, r0, \count
    lsrs    r0, #\count
    eors    r0, r4
    .irp step, 1, 1, 5
    lsrs    r4, #\step
    eors    r0, r4
    .endr
.endm

.macro shift_in word, from, count
    lsrs    \word, #\count
#if __ARM_ARCH >= 7
    orr     \word, \word, \from, lsl #32 - \count
#else
    lsls    r5, \from, #32 - \count
    orrs    \word, r5
#endif
.endm

/* r6 walks to an entry in steps that an ARMv6-M immediate can hold; `reached` is its offset. */
.macro reach offset
    .rept 4
    .if \offset < reached
    subs    r6, #128
    .set reached, reached - 128
    .elseif \offset - reached > 112
    adds    r6, #128
    .set reached, reached + 128
    .endif
    .endr
.endm

.macro store_entry nibble
    reach   (64 * \nibble)
    .irp word, 0, 1, 2, 3
    str     r\word, [r6, #64 * \nibble - reached + 4 * \word]
    .endr
.endm

function ghash_setup
    push    {r4-r7, lr}
    movs    TABLE, r0
    adds    r0, #64
    mov     END, r0
    movs    r6, r1
    take_words movs, r0, r1, r2, r3, r6, r4, r5
    reverse_bytes r0, r1, r2, r3
    b       2f

    /* First the nibbles of one bit, in each table. */
1:  times_power_of_x 25
    times_power_of_x 4
2:  movs    r6, TABLE
    .set reached, 0
    store_entry 8
    .irp nibble, 4, 2, 1
    times_power_of_x 1
    store_entry \nibble
    .endr
    adds    TABLE, #16
    cmp     TABLE, END
    beq     3f
    b       1b

    /* Then the others, one word of all sixteen at a time, in the order of a Gray code. */
3:  subs    TABLE, #64
4:  movs    r6, TABLE
    .set reached, 0
    movs    r4, #0
    str     r4, [r6]
    .set nibble, 0
    .irp bit, 0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0
    .if nibble < (1 << \bit)
    reach   (64 << \bit)
    ldr     r\bit, [r6, #(64 << \bit) - reached]
    .endif
    .set nibble, nibble ^ (1 << \bit)
    eors    r4, r\bit
    .if nibble != (1 << \bit)
    reach   (64 * nibble)
    str     r4, [r6, #64 * nibble - reached]
    .endif
    .endr
    adds    TABLE, #4
    cmp     TABLE, END
    bne     4b
    pop     {r4-r7, pc}
end_function ghash_setup
