/* What Poly1305's mode asks of a polynomial hash modulo 2^130 - 5. Each implementation chooses its
 * limbs, and gives the sizes below in poly1305_limbs.h. */
#ifndef POLY1305_HASH_H
#define POLY1305_HASH_H

#include <stddef.h>
#include <stdint.h>

#include "poly1305_limbs.h"

typedef struct {
    uint32_t words[POLY1305_KEY_WORDS];
} poly1305_key;

/* All zero at the start. */
typedef struct {
    uint32_t limbs[POLY1305_STATE_LIMBS];
} poly1305_state;

/* `r` is already clamped. */
void poly1305_expand_key(poly1305_key *key, const uint32_t r[4]);

/* For each of `count` blocks at any address, at least one:
 * state = (state + block + top_bit * 2^128) * r. */
void poly1305_blocks(poly1305_state *state, const poly1305_key *key, const uint8_t *blocks,
                     size_t count, uint32_t top_bit);

/* A number below 2^158 that is congruent to the state, in 32-bit words. */
void poly1305_words(uint32_t words[5], const poly1305_state *state);

#endif
