/* Where ACE-AE-128 keeps key, nonce, rate and tag in the ACE state. */
#include <string.h>

#include "ace.h"
#include "duplex.h"
#include "featherbench.h"

void duplex_start(duplex_state *state, const uint8_t key[16], const uint8_t nonce[16])
{
    memcpy(state->bytes + WORD_A, key, 8);
    memcpy(state->bytes + WORD_B, nonce, 8);
    memcpy(state->bytes + WORD_C, key + 8, 8);
    memset(state->bytes + WORD_D, 0, 8);
    memcpy(state->bytes + WORD_E, nonce + 8, 8);
    crypto_permutation(state->bytes);
}

void duplex_absorb(duplex_state *state, const uint8_t block[DUPLEX_BLOCK_BYTES], uint8_t domain)
{
    for (unsigned i = 0; i < DUPLEX_BLOCK_BYTES; i++)
        state->bytes[ace_rate_position(i)] ^= block[i];
    state->bytes[WORD_E + 7] ^= domain;
    crypto_permutation(state->bytes);
}

void duplex_rate(const duplex_state *state, uint8_t block[DUPLEX_BLOCK_BYTES])
{
    for (unsigned i = 0; i < DUPLEX_BLOCK_BYTES; i++)
        block[i] = state->bytes[ace_rate_position(i)];
}

void duplex_tag(const duplex_state *state, uint8_t tag[DUPLEX_TAG_BYTES])
{
    memcpy(tag, state->bytes + WORD_A, 8);
    memcpy(tag + 8, state->bytes + WORD_C, 8);
}
