/* Poly1305's hash in five limbs of 26 bits. Between blocks each is below 2^27. */
#include "poly1305_hash.h"

#include "bytes.h"

enum { LIMBS = 5, LIMB_BITS = 26 };
#define LIMB_MASK (((uint32_t)1 << LIMB_BITS) - 1)

static void split(uint32_t limbs[LIMBS], const uint32_t w[4], uint32_t top_bit)
{
    limbs[0] = w[0] & LIMB_MASK;
    limbs[1] = (w[0] >> 26 | w[1] << 6) & LIMB_MASK;
    limbs[2] = (w[1] >> 20 | w[2] << 12) & LIMB_MASK;
    limbs[3] = (w[2] >> 14 | w[3] << 18) & LIMB_MASK;
    limbs[4] = w[3] >> 8 | top_bit << 24;
}

void poly1305_expand_key(poly1305_key *key, const uint32_t r[4])
{
    split(key->words, r, 0);
}

/* What would land at 2^130 or above comes round to the bottom, times 5. */
static void multiply(uint32_t product[LIMBS], const uint32_t h[LIMBS], const uint32_t r[LIMBS])
{
    uint64_t column = 0;
    for (unsigned j = 0; j < LIMBS; j++) {
        for (unsigned i = 0; i < LIMBS; i++)
            column += (uint64_t)h[i] * (i <= j ? r[j - i] : 5 * r[j + LIMBS - i]);
        product[j] = (uint32_t)column & LIMB_MASK;
        column >>= LIMB_BITS;
    }
    column = product[0] + 5 * column;
    product[0] = (uint32_t)column & LIMB_MASK;
    product[1] += (uint32_t)(column >> LIMB_BITS);
}

void poly1305_blocks(poly1305_state *state, const poly1305_key *key, const uint8_t *blocks,
                     size_t count, uint32_t top_bit)
{
    for (; count > 0; count--, blocks += 16) {
        uint32_t words[4], sum[LIMBS];
        for (unsigned i = 0; i < 4; i++)
            words[i] = load_le32(blocks + 4 * i);
        split(sum, words, top_bit);
        for (unsigned i = 0; i < LIMBS; i++)
            sum[i] += state->limbs[i];
        multiply(state->limbs, sum, key->words);
    }
}

void poly1305_words(uint32_t words[5], const poly1305_state *state)
{
    uint64_t sum = state->limbs[0];
    for (unsigned i = 1; i < LIMBS; i++) {
        sum += (uint64_t)state->limbs[i] << (LIMB_BITS * i - 32 * (i - 1));
        words[i - 1] = (uint32_t)sum;
        sum >>= 32;
    }
    words[4] = (uint32_t)sum;
}
