/* Where WAGE-AE-128 keeps key, nonce, rate and tag in the 37 cells.
 * Bits are counted from the most significant, in byte strings and in cells. */
#include <string.h>

#include "duplex.h"
#include "featherbench.h"

#define CELL_BITS 7

/* S36 lends the rate only its leading bit. */
static const uint8_t rate_cells[10] = {8, 9, 15, 16, 18, 27, 28, 34, 35, 36};
static const uint8_t tag_cells[18] = {28, 9,  29, 10, 30, 11, 31, 12, 32,
                                      13, 33, 14, 34, 15, 35, 16, 36, 17};

/* The cells that take bits 0 to 62 of each 8-byte half; S18 collects the four spare bits. */
static const uint8_t key_cells[2][9] = {{0, 19, 1, 20, 2, 21, 3, 22, 4},
                                        {23, 5, 24, 6, 25, 7, 26, 8, 27}};
static const uint8_t nonce_cells[2][9] = {{28, 9, 29, 10, 30, 11, 31, 12, 32},
                                          {13, 33, 14, 34, 15, 35, 17, 36, 16}};
#define SPARE_CELL 18

static const uint8_t domain_cells[4] = {0x00, 0x40, 0x20, 0x60};

static void xor_into_cells(uint8_t *s, const uint8_t *cells, const uint8_t *bytes, unsigned bits)
{
    for (unsigned i = 0, in_cell = 0; i < bits; i++) {
        unsigned bit = bytes[i / 8] >> (7 - i % 8) & 1;
        s[*cells] ^= (uint8_t)(bit << (CELL_BITS - 1 - in_cell));
        if (++in_cell == CELL_BITS) {
            in_cell = 0;
            cells++;
        }
    }
}

static void read_cells(const uint8_t *s, const uint8_t *cells, uint8_t *bytes, unsigned bits)
{
    memset(bytes, 0, (bits + 7) / 8);
    for (unsigned i = 0, in_cell = 0; i < bits; i++) {
        unsigned bit = s[*cells] >> (CELL_BITS - 1 - in_cell) & 1;
        bytes[i / 8] |= (uint8_t)(bit << (7 - i % 8));
        if (++in_cell == CELL_BITS) {
            in_cell = 0;
            cells++;
        }
    }
}

void duplex_start(duplex_state *state, const uint8_t key[16], const uint8_t nonce[16])
{
    uint8_t *s = state->bytes;

    memset(state, 0, sizeof *state);
    for (unsigned half = 0; half < 2; half++) {
        xor_into_cells(s, key_cells[half], key + 8 * half, 63);
        xor_into_cells(s, nonce_cells[half], nonce + 8 * half, 63);
    }
    s[SPARE_CELL] = (uint8_t)((key[7] & 1) << 6 | (key[15] & 1) << 5 | (nonce[7] & 1) << 4 |
                              (nonce[15] & 1) << 3);
    crypto_permutation(s);
}

void duplex_absorb(duplex_state *state, const uint8_t block[DUPLEX_BLOCK_BYTES], uint8_t domain)
{
    xor_into_cells(state->bytes, rate_cells, block, 64);
    state->bytes[0] ^= domain_cells[domain];
    crypto_permutation(state->bytes);
}

void duplex_rate(const duplex_state *state, uint8_t block[DUPLEX_BLOCK_BYTES])
{
    read_cells(state->bytes, rate_cells, block, 64);
}

void duplex_tag(const duplex_state *state, uint8_t tag[DUPLEX_TAG_BYTES])
{
    read_cells(state->bytes, tag_cells, tag, 126);
    tag[15] |= state->bytes[SPARE_CELL] >> 3 & 3;
}
