/* Which cells take the bits of a byte string, seven at a time, as offsets in the state. */
#define RATE_CELLS 8, 9, 15, 16, 18, 27, 28, 34, 35, 36

.macro cell_offsets indices:vararg
    .irp index, \indices
    .byte CELL(\index)
    .endr
.endm

/* A line for each half of the key and of the nonce. Their four spare bits go to S18. */
.macro load_order
    cell_offsets 0, 19, 1, 20, 2, 21, 3, 22, 4
    cell_offsets 23, 5, 24, 6, 25, 7, 26, 8, 27
    cell_offsets 28, 9, 29, 10, 30, 11, 31, 12, 32
    cell_offsets 13, 33, 14, 34, 15, 35, 17, 36, 16
.endm

.macro tag_order
    cell_offsets 28, 9, 29, 10, 30, 11, 31, 12, 32, 13, 33, 14, 34, 15, 35, 16, 36, 17, 18
.endm
