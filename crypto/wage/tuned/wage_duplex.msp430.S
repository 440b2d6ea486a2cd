/* WAGE between bytes and 7-bit cells on the MSP430, around the wage_rounds of `fast` or `small`.
 * Two neighbouring bytes or cells make a word, which is shifted until the wanted bits are lowest.
 * `fast` unrolls that for the rate; load and tag follow tables of cell offsets. */
#include "sponge_plain_entry.inc"

#include "wage_cell_order.inc"

#define distance r5
#define shifts r6
#define window r7
#define piece r8
#define spare_bits r9
#define bytes r10
#define order r11

flash_table wage_load_order
    load_order
flash_table wage_tag_order
    tag_order
flash_table wage_rate_order
    cell_offsets RATE_CELLS

.macro shift_window
    mov distance, shifts
9:  rra window
    dec shifts
    jnz 9b
.endm

/* Cuts 8 bytes at r13 into the nine cells listed at `order` and shifts the last bit into
 * spare_bits. Keeps r14. */
function wage_spread
    clr window
    clr distance
1:  swpb window
    mov.b @r13+, piece
    bis piece, window
    inc distance
    shift_window
    call #2f
    mov piece, window
    cmp #8, distance
    jne 1b
    rra window
    rlc spare_bits
2:  mov.b @order+, shifts
    add r4, shifts
    and #0x7f, window
    mov.b window, 0(shifts)
    ret
end_function wage_spread

.macro next_cell
    mov.b @order+, piece
    add r4, piece
    mov.b @piece, piece
.endm

/* Joins the cells listed at `order` into `bytes` bytes at the start of the state. */
function wage_gather
    mov r4, r12
    /* Every eighth cell starts on a byte boundary. */
1:  next_cell
    mov #7, distance
2:  mov piece, window
    swpb window
    next_cell
    add piece, window
    add piece, window
    shift_window
    mov.b window, 0(r12)
    inc r12
    dec bytes
    jz 3f
    dec distance
    jnz 2b
    jmp 1b
3:  ret
end_function wage_gather

#if SPONGE_FAST
/* Brings the byte that lies `count` bits up the window to its low end. */
.macro lower_window count
    .if \count <= 4
    .rept \count
    rra window
    .endr
    .else
    .rept 8 - \count
    rla window
    .endr
    swpb window
    .endif
.endm

/* Leaves the last bit in the carry. */
.macro spread_rate c0, c1, c2, c3, c4, c5, c6, c7, c8, c9
    mov r4, r13
    clr piece
    .set .Lindex, 0
    .irp cell, \c0, \c1, \c2, \c3, \c4, \c5, \c6, \c7
    mov piece, window
    swpb window
    mov.b @r13+, piece
    bis piece, window
    lower_window (.Lindex+1)
    and #0x7f, window
    mov.b window, CELL(\cell)(r4)
    .set .Lindex, .Lindex + 1
    .endr
    rra piece
    mov.b piece, CELL(\c8)(r4)
.endm

.macro gather_byte index, cell
    mov piece, window
    swpb window
    mov.b CELL(\cell)(r4), piece
    add piece, window
    add piece, window
    lower_window (7-\index%7)
    mov.b window, \index(r4)
.endm

.macro gather_rate c0, c1, c2, c3, c4, c5, c6, c7, c8, c9
    mov.b CELL(\c0)(r4), piece
    gather_byte 0, \c1
    gather_byte 1, \c2
    gather_byte 2, \c3
    gather_byte 3, \c4
    gather_byte 4, \c5
    gather_byte 5, \c6
    gather_byte 6, \c7
    mov.b CELL(\c8)(r4), piece
    gather_byte 7, \c9
.endm
#endif

function sponge_permute
    bit #1, r15
    jz 1f
    xor.b #0x40, CELL(0)(r4)
1:  bit #2, r15
    jz 2f
    xor.b #0x20, CELL(0)(r4)
2:
#if SPONGE_FAST
    spread_rate RATE_CELLS
#else
    mov r4, r13
    mov #wage_rate_order, order
    call #wage_spread
    rra spare_bits
#endif
    /* The last bit of the rate is the top bit of S36. */
    subc piece, piece
    mov #0x40, window
    bic.b window, CELL(36)(r4)
    bic piece, window
    bis.b window, CELL(36)(r4)
    call #wage_rounds
.Lgather_rate:
#if SPONGE_FAST
    gather_rate RATE_CELLS
    ret
#else
    mov #wage_rate_order, order
    mov #RATE_BYTES, bytes
    br #wage_gather
#endif
end_function sponge_permute

function duplex_load
    mov #wage_load_order, order
    clr spare_bits
    call #wage_spread
    call #wage_spread
    mov r14, r13
    call #wage_spread
    call #wage_spread
    .rept 3
    rla spare_bits
    .endr
    mov.b spare_bits, CELL(18)(r4)
    br #.Lgather_rate
end_function duplex_load

/* The tag ends with two bits from the middle of S18, and overwrites only cells that it lacks. */
function duplex_finish
    mov.b CELL(18)(r4), piece
    and #0x18, piece
    rla piece
    rla piece
    mov.b piece, CELL(18)(r4)
    mov #wage_tag_order, order
    mov #TAG_BYTES, bytes
    br #wage_gather
end_function duplex_finish

plain_permutation_entry wage_rounds, CELL(0), CELL_COUNT
