/* WAGE between bytes and 7-bit cells on the AVR, around the wage_rounds of `fast` or `small`.
 * A multiplication by a power of two splits a byte between two cells, or a cell between two
 * bytes. `fast` unrolls that for the rate; load and tag follow tables of cell offsets. */
#include "sponge_macros.inc"

#include "wage_cell_order.inc"

#define state r2
#define piece r18
#define zero r19
#define factor r20
#define partial r21
#define spare_bits r23
#define bytes r24

flash_table wage_load_order
    load_order
flash_table wage_tag_order
    tag_order
flash_table wage_rate_order
    cell_offsets RATE_CELLS

/* Points Y to the next cell of the table at Z. */
.macro next_cell
    lpm piece, Z+
    add r28, piece
    adc r29, zero
.endm

/* Cuts 8 bytes at X into the nine cells listed at Z and shifts the last bit into spare_bits. */
function wage_spread
    movw state, r28
    clr zero
    clr partial
    lsl spare_bits
    ldi factor, 0x80
1:  ld piece, X+
    mul piece, factor
    or partial, r1
    rcall 2f
    mov partial, r0
    lsr partial
    adc spare_bits, zero
    lsr factor
    brne 1b
    clr r1
2:  next_cell
    st Y, partial
    movw r28, state
    ret
end_function wage_spread

/* Joins the cells listed at Z into r24 bytes at the start of the state. */
function wage_gather
    movw state, r28
    movw r26, r28
    clr zero
    ldi factor, 1
1:  next_cell
    ld piece, Y
    movw r28, state
    lsl piece
    mul piece, factor
    or partial, r1
    /* Every eighth cell starts on a byte boundary, and so completes no byte. */
    sbrc factor, 0
    rjmp 2f
    st X+, partial
    dec bytes
2:  mov partial, r0
    lsl factor
    adc factor, zero
    cpse bytes, zero
    rjmp 1b
    clr r1
    ret
end_function wage_gather

#if SPONGE_FAST
/* Leaves the last bit in the carry. */
.macro spread_rate c0, c1, c2, c3, c4, c5, c6, c7, c8, c9
    clr partial
    .set .Lindex, 0
    .irp cell, \c0, \c1, \c2, \c3, \c4, \c5, \c6, \c7
    ldd piece, Y + .Lindex
    ldi factor, 0x80 >> .Lindex
    mul piece, factor
    or partial, r1
    std Y + CELL(\cell), partial
    mov partial, r0
    lsr partial
    .set .Lindex, .Lindex + 1
    .endr
    std Y + CELL(\c8), partial
    clr r1
.endm

.macro gather_rate c0, c1, c2, c3, c4, c5, c6, c7, c8, c9
    ldd partial, Y + CELL(\c0)
    lsl partial
    .set .Lindex, 0
    .irp cell, \c1, \c2, \c3, \c4, \c5, \c6
    ldd piece, Y + CELL(\cell)
    ldi factor, 4 << .Lindex
    mul piece, factor
    or partial, r1
    std Y + .Lindex, partial
    mov partial, r0
    .set .Lindex, .Lindex + 1
    .endr
    clr r1
    ldd piece, Y + CELL(\c7)
    or partial, piece
    std Y + 6, partial
    ldd partial, Y + CELL(\c8)
    ldd piece, Y + CELL(\c9)
    lsl partial
    bst piece, 6
    bld partial, 0
    std Y + 7, partial
.endm
#endif

function sponge_permute
    ldd piece, Y + CELL(0)
    clr partial
    bst r22, 0
    bld partial, 6
    bst r22, 1
    bld partial, 5
    eor piece, partial
    std Y + CELL(0), piece
#if SPONGE_FAST
    spread_rate RATE_CELLS
    rol spare_bits
#else
    movw r26, r28
    point_to_table wage_rate_order
    rcall wage_spread
#endif
    ldd piece, Y + CELL(36)
    bst spare_bits, 0
    bld piece, 6
    std Y + CELL(36), piece
    far_call wage_rounds
.Lgather_rate:
#if SPONGE_FAST
    gather_rate RATE_CELLS
    ret
#else
    point_to_table wage_rate_order
    ldi bytes, RATE_BYTES
    rjmp wage_gather
#endif
end_function sponge_permute

function duplex_load
    point_to_table wage_load_order
    clr spare_bits
    far_call wage_spread
    far_call wage_spread
    movw r26, r6
    far_call wage_spread
    far_call wage_spread
    swap spare_bits
    lsr spare_bits
    std Y + CELL(18), spare_bits
    far_jump .Lgather_rate
end_function duplex_load

/* The tag ends with two bits from the middle of S18, and overwrites only cells that it lacks. */
function duplex_finish
    ldd piece, Y + CELL(18)
    lsl piece
    lsl piece
    std Y + CELL(18), piece
    point_to_table wage_tag_order
    ldi bytes, TAG_BYTES
    far_jump wage_gather
end_function duplex_finish

function crypto_permutation
    save_registers
    movw r28, r24
    sbiw r28, CELL(0)
    far_call wage_rounds
    restore_registers
    ret
end_function crypto_permutation
