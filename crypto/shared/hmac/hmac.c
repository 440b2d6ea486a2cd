#include "hmac.h"

#include <string.h>

static void absorb_padded(uint32_t *chain, const uint8_t *secret, size_t length, uint8_t pad)
{
    sha_state state;

    sha_start(&state);
    memset(state.block, pad, SHA_BLOCK_BYTES);
    for (size_t i = 0; i < length; i++)
        state.block[i] ^= secret[i];
    SHA_COMPRESS(state.chain, state.block);
    memcpy(chain, state.chain, SHA_BYTES);
}

void hmac_setup(hmac_key *key, const uint8_t *secret, size_t length)
{
    uint8_t digest[SHA_BYTES];

    if (length > SHA_BLOCK_BYTES) {
        sha_state state;
        sha_start(&state);
        sha_update(&state, secret, length);
        sha_finish(&state, digest);
        secret = digest;
        length = SHA_BYTES;
    }
    absorb_padded(key->inner, secret, length, 0x36);
    absorb_padded(key->outer, secret, length, 0x5C);
}

static void resume(sha_state *state, const uint32_t *chain)
{
    memcpy(state->chain, chain, SHA_BYTES);
    state->length = SHA_BLOCK_BYTES;
}

void hmac_start(sha_state *state, const hmac_key *key)
{
    resume(state, key->inner);
}

void hmac_finish(sha_state *state, const hmac_key *key, uint8_t tag[SHA_BYTES])
{
    /* The inner digest is written just where the outer hash needs it. */
    sha_finish(state, state->block);
    resume(state, key->outer);
    state->length += SHA_BYTES;
    sha_finish(state, tag);
}

void hmac(const hmac_key *key, uint8_t tag[SHA_BYTES], const uint8_t *message, size_t length)
{
    sha_state state;

    hmac_start(&state, key);
    sha_update(&state, message, length);
    hmac_finish(&state, key, tag);
}
