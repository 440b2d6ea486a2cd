/* SPIX (AlTawy, Gong, He, Mandal and Rohit): sLiSCP-light-256 and its place in the duplex mode. */
#include <string.h>

#include "bytes.h"
#include "duplex.h"
#include "featherbench.h"
#include "simeck.h"

#define KEY_STEPS 18
#define DATA_STEPS 9

/* Offsets of the four 64-bit big-endian words. The rate is the upper halves of X1 and X3. */
enum { X0 = 0, X1 = 8, X2 = 16, X3 = 24 };

static const uint8_t round_constants[2][KEY_STEPS] = {
    {0x0F, 0x04, 0x43, 0xF1, 0x44, 0x73, 0xE5, 0x0B, 0x47,
     0xB2, 0xB5, 0x37, 0x96, 0xEE, 0x4C, 0xF5, 0x07, 0x82},
    {0x47, 0xB2, 0xB5, 0x37, 0x96, 0xEE, 0x4C, 0xF5, 0x07,
     0x82, 0xA1, 0x78, 0xA2, 0xB9, 0xF2, 0x85, 0x23, 0xD9},
};

static const uint8_t step_constants[2][KEY_STEPS] = {
    {0x08, 0x86, 0xE2, 0x89, 0xE6, 0xCA, 0x17, 0x8E, 0x64,
     0x6B, 0x6F, 0x2C, 0xDD, 0x99, 0xEA, 0x0F, 0x04, 0x43},
    {0x64, 0x6B, 0x6F, 0x2C, 0xDD, 0x99, 0xEA, 0x0F, 0x04,
     0x43, 0xF1, 0x44, 0x73, 0xE5, 0x0B, 0x47, 0xB2, 0xB5},
};

void crypto_permutation_steps(uint8_t *state, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        simeck_box(state + X1, round_constants[0][i]);
        simeck_box(state + X3, round_constants[1][i]);

        simeck_mix(state + X0, state + X1, step_constants[0][i]);
        simeck_mix(state + X2, state + X3, step_constants[1][i]);

        uint8_t old_x0[8];
        memcpy(old_x0, state + X0, 8);
        memcpy(state + X0, state + X1, 8);
        memcpy(state + X1, state + X2, 8);
        memcpy(state + X2, state + X3, 8);
        memcpy(state + X3, old_x0, 8);
    }
}

void crypto_permutation(uint8_t *state)
{
    crypto_permutation_steps(state, KEY_STEPS);
}

void duplex_start(duplex_state *state, const uint8_t key[16], const uint8_t nonce[16])
{
    memcpy(state->bytes + X0, nonce, 8);
    memcpy(state->bytes + X1, key, 8);
    memcpy(state->bytes + X2, nonce + 8, 8);
    memcpy(state->bytes + X3, key + 8, 8);
    crypto_permutation_steps(state->bytes, KEY_STEPS);
}

void duplex_absorb(duplex_state *state, const uint8_t block[DUPLEX_BLOCK_BYTES], uint8_t domain)
{
    xor_bytes(state->bytes + X1, block, 4);
    xor_bytes(state->bytes + X3, block + 4, 4);
    state->bytes[X3 + 7] ^= domain;
    crypto_permutation_steps(state->bytes, domain == DOMAIN_KEY ? KEY_STEPS : DATA_STEPS);
}

void duplex_rate(const duplex_state *state, uint8_t block[DUPLEX_BLOCK_BYTES])
{
    memcpy(block, state->bytes + X1, 4);
    memcpy(block + 4, state->bytes + X3, 4);
}

void duplex_tag(const duplex_state *state, uint8_t tag[DUPLEX_TAG_BYTES])
{
    memcpy(tag, state->bytes + X1, 8);
    memcpy(tag + 8, state->bytes + X3, 8);
}
