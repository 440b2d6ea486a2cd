/* What ACE, SPIX and WAGE each supply to the mode that they share. */
#ifndef DUPLEX_H
#define DUPLEX_H

#include <stdint.h>

#define DUPLEX_BLOCK_BYTES 8
#define DUPLEX_TAG_BYTES 16

enum { DOMAIN_KEY = 0, DOMAIN_ASSOCIATED_DATA = 1, DOMAIN_MESSAGE = 2 };

/* An implementation that needs more room says so in a duplex_state.h. */
#if __has_include("duplex_state.h")
#include "duplex_state.h"
#else
#define DUPLEX_STATE_BYTES 40
#endif

/* Room for the largest of the three states; the layout is the implementation's own. */
typedef union {
    uint8_t bytes[DUPLEX_STATE_BYTES];
    uint32_t words[DUPLEX_STATE_BYTES / 4];
} duplex_state;

/* Loads the key and the nonce, then permutes. */
void duplex_start(duplex_state *state, const uint8_t key[16], const uint8_t nonce[16]);

/* XORs the block into the rate and the domain (0 to 3) into the capacity, then permutes. */
void duplex_absorb(duplex_state *state, const uint8_t block[DUPLEX_BLOCK_BYTES], uint8_t domain);

void duplex_rate(const duplex_state *state, uint8_t block[DUPLEX_BLOCK_BYTES]);

void duplex_tag(const duplex_state *state, uint8_t tag[DUPLEX_TAG_BYTES]);

#endif
