#include "sha.h"

#include <string.h>

#include "bytes.h"

enum { LENGTH_FIELD = SHA_BLOCK_BYTES - 8 };

void sha_start(sha_state *state)
{
    static const uint32_t first_chain[SHA_WORDS] = SHA_FIRST_CHAIN;
    memcpy(state->chain, first_chain, SHA_BYTES);
    state->length = 0;
}

void sha_update(sha_state *state, const void *data, size_t length)
{
    const uint8_t *bytes = data;
    size_t held = state->length % SHA_BLOCK_BYTES;

    state->length += (uint32_t)length;
    if (held && length >= SHA_BLOCK_BYTES - held) {
        size_t room = SHA_BLOCK_BYTES - held;
        memcpy(state->block + held, bytes, room);
        SHA_COMPRESS(state->chain, state->block);
        bytes += room;
        length -= room;
        held = 0;
    }
    for (; length >= SHA_BLOCK_BYTES; length -= SHA_BLOCK_BYTES, bytes += SHA_BLOCK_BYTES)
        SHA_COMPRESS(state->chain, bytes);
    if (length)
        memcpy(state->block + held, bytes, length);
}

void sha_finish(sha_state *state, uint8_t digest[SHA_BYTES])
{
    size_t held = state->length % SHA_BLOCK_BYTES;

    state->block[held++] = 0x80;
    memset(state->block + held, 0, SHA_BLOCK_BYTES - held);
    if (held > LENGTH_FIELD) {
        SHA_COMPRESS(state->chain, state->block);
        memset(state->block, 0, SHA_BLOCK_BYTES);
    }
    state->block[LENGTH_FIELD + 3] = (uint8_t)(state->length >> 24) >> 5;
    store_be32(state->block + LENGTH_FIELD + 4, state->length << 3);
    SHA_COMPRESS(state->chain, state->block);
    for (unsigned i = 0; i < SHA_WORDS; i++)
        store_be32(digest + 4 * i, state->chain[i]);
}
