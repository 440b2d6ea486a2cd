/* GHASH, the hash of GCM and GMAC (NIST SP 800-38D).
 *
 * Call ghash_setup once for a key. For each message, zero a ghash_state, then call ghash_padded
 * for the associated data and again for the ciphertext, and last ghash_lengths. The state's bytes
 * are then the hash. Data may lie at any address.
 *
 * An implementation gives ghash_setup, ghash_blocks and GHASH_KEY_BYTES (ghash_key.h). */
#ifndef GHASH_H
#define GHASH_H

#include <stddef.h>
#include <stdint.h>

#include "bytes.h"
#include "ghash_key.h"

enum { GHASH_BLOCK_BYTES = 16 };

typedef struct {
    uint32_t words[GHASH_KEY_BYTES / 4];
} ghash_key;

typedef union {
    uint32_t words[4]; /* for alignment, and to XOR states quickly */
    uint8_t bytes[GHASH_BLOCK_BYTES];
} ghash_state;

/* `subkey` is H, the encryption of the zero block. */
void ghash_setup(ghash_key *key, const uint8_t *subkey);

/* For each of `count` whole blocks, at least one: state = (state ^ block) * H. */
void ghash_blocks(ghash_state *state, const ghash_key *key, const uint8_t *blocks, size_t count);

/* Absorbs any number of bytes, and fills a last partial block with zeros. */
static inline void ghash_padded(ghash_state *state, const ghash_key *key, const uint8_t *data,
                                size_t length)
{
    size_t rest = length % GHASH_BLOCK_BYTES;
    if (length >= GHASH_BLOCK_BYTES)
        ghash_blocks(state, key, data, length / GHASH_BLOCK_BYTES);
    if (rest > 0) {
        ghash_state last = {{0}};
        xor_bytes(last.bytes, data + (length - rest), rest);
        ghash_blocks(state, key, last.bytes, 1);
    }
}

/* Absorbs the closing block, which holds both lengths in bits. */
static inline void ghash_lengths(ghash_state *state, const ghash_key *key, uint32_t ad_bytes,
                                 uint32_t text_bytes)
{
    ghash_state block;
    store_be32(block.bytes, ad_bytes >> 29);
    store_be32(block.bytes + 4, ad_bytes << 3);
    store_be32(block.bytes + 8, text_bytes >> 29);
    store_be32(block.bytes + 12, text_bytes << 3);
    ghash_blocks(state, key, block.bytes, 1);
}

#endif
