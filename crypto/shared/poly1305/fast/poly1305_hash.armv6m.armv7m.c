/* Poly1305's key and state in limbs of 13 bits, for cores with no constant-time long multiply.
 *
 * Column j of a product is the sum of h[i] * t[j - i], where t[n] is limb n of r, and for negative
 * n five times limb n + 10. Karatsuba's trick cuts that 10 x 10 matrix into three tiles of 5 x 5:
 *     shared        = t[n] applied to (lower half + upper half)
 *     lower columns = shared + (t[n - 5] - t[n]) applied to the upper half
 *     upper columns = shared + (t[n + 5] - t[n]) applied to the lower half
 * for n from -4 to 4. The key is those three runs. Sums may wrap, as each column is below 2^32. */
#include "poly1305_hash.h"

enum { LIMBS = 10, LIMB_BITS = 13, LIMB_MASK = (1 << LIMB_BITS) - 1, RUN = 9 };

void poly1305_expand_key(poly1305_key *key, const uint32_t r[4])
{
    uint32_t table[2 * LIMBS], *t = table + LIMBS;
#pragma GCC unroll 10
    for (int i = 0; i < LIMBS; i++) {
        int word = LIMB_BITS * i / 32, shift = LIMB_BITS * i % 32;
        uint32_t limb = r[word] >> shift;
        if (shift + LIMB_BITS > 32 && word < 3)
            limb |= r[word + 1] << (32 - shift);
        t[i] = limb & LIMB_MASK;
        t[i - LIMBS] = 5 * t[i];
    }
    for (int i = 0; i < RUN; i++) {
        int n = i - 4;
        key->words[i] = t[n];
        key->words[RUN + i] = t[n - 5] - t[n];
        key->words[2 * RUN + i] = t[n + 5] - t[n];
    }
}

/* The state holds whole columns: their carries wait for the next block. */
void poly1305_words(uint32_t words[5], const poly1305_state *state)
{
    uint32_t carry = 0;
#pragma GCC unroll 10
    for (int i = 0; i < LIMBS; i++) {
        int word = LIMB_BITS * i / 32, shift = LIMB_BITS * i % 32;
        uint32_t limb = (carry += state->limbs[i]) & LIMB_MASK;
        carry >>= LIMB_BITS;
        words[word] = i == 0 ? limb : words[word] | limb << shift;
        if (shift + LIMB_BITS > 32)
            words[word + 1] = limb >> (32 - shift);
    }
    words[4] |= carry << 2;
}
