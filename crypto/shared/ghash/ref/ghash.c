/* GHASH bit by bit. The top bit of byte 0 is the coefficient of x^0, so that in big-endian words
 * multiplying by x is a shift to the right. */
#include "ghash.h"

#define REDUCTION 0xe1000000 /* x^128 = 1 + x + x^2 + x^7 */

void ghash_setup(ghash_key *key, const uint8_t *subkey)
{
    for (unsigned i = 0; i < 4; i++)
        key->words[i] = load_be32(subkey + 4 * i);
}

static void times_x(uint32_t v[4])
{
    uint32_t overflow = -(v[3] & 1);
    v[3] = v[3] >> 1 | v[2] << 31;
    v[2] = v[2] >> 1 | v[1] << 31;
    v[1] = v[1] >> 1 | v[0] << 31;
    v[0] = v[0] >> 1 ^ (overflow & REDUCTION);
}

/* Horner's rule, from the coefficient of x^127 down. */
static void multiply(uint8_t *element, const uint32_t factor[4])
{
    uint32_t product[4] = {0};
    for (unsigned i = GHASH_BLOCK_BYTES; i-- > 0;) {
        uint8_t byte = element[i];
        for (unsigned bit = 0; bit < 8; bit++, byte >>= 1) {
            uint32_t mask = -(uint32_t)(byte & 1);
            times_x(product);
            product[0] ^= factor[0] & mask;
            product[1] ^= factor[1] & mask;
            product[2] ^= factor[2] & mask;
            product[3] ^= factor[3] & mask;
        }
    }
    for (unsigned i = 0; i < 4; i++)
        store_be32(element + 4 * i, product[i]);
}

void ghash_blocks(ghash_state *state, const ghash_key *key, const uint8_t *blocks, size_t count)
{
    for (; count > 0; count--, blocks += GHASH_BLOCK_BYTES) {
        xor_bytes(state->bytes, blocks, GHASH_BLOCK_BYTES);
        multiply(state->bytes, key->words);
    }
}
