/* The assembler works out the round constants, in the symbol `constant`. */
#define FIRST_CONSTANT 0x80
#define LAST_CONSTANT 0xd4

.macro next_constant
    .set constant, (constant << 1) ^ ((constant >> 7) * 0x11b)
.endm

.macro constant_table
    .set constant, FIRST_CONSTANT
    .rept 17
    .byte   constant
    next_constant
    .endr
    .balign 2
.endm
