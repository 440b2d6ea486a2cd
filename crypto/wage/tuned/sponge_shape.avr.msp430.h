/* The rate as 8 bytes, then the 37 cells in a byte each. sponge_permute spreads the bytes over
 * the cells of the rate before its rounds and gathers them again afterwards. */
#define RATE_BYTES 8
#define RATE_GAP 0
#define PAD_BYTE 0x80
#define TAG_OFFSET 0

#define CELL_COUNT 37
#define CELL(index) RATE_BYTES+(index)
/* The MSP430 keeps its stack aligned to words. */
#define STATE_BYTES 46

#define WAGE_ROUNDS 111
#define OMEGA_FEEDBACK 0x78
#define FIRST_CONSTANT 0x7f
