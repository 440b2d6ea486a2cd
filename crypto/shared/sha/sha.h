/* The padding and chaining that SHA-1 and SHA-256 share (FIPS 180-4). The sha_shape.h that is
 * built alongside says which of them this is. */
#ifndef SHA_H
#define SHA_H

#include <stddef.h>
#include <stdint.h>

#include "sha_shape.h"

enum { SHA_BLOCK_BYTES = 64, SHA_BYTES = 4 * SHA_WORDS };

typedef struct {
    uint32_t chain[SHA_WORDS];
    uint32_t length; /* in bytes, so a message is shorter than 4 GiB */
    uint8_t block[SHA_BLOCK_BYTES];
} sha_state;

/* `block` may lie at any address. */
void SHA_COMPRESS(uint32_t *chain, const uint8_t *block);

void sha_start(sha_state *state);
void sha_update(sha_state *state, const void *data, size_t length);
void sha_finish(sha_state *state, uint8_t digest[SHA_BYTES]);

#endif
