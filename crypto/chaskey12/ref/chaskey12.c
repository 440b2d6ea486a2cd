/* Chaskey-12. Keys, blocks and the state are four little-endian words. */
#include <string.h>

#include "bytes.h"
#include "featherbench.h"

enum { ROUNDS = 12, BLOCK_BYTES = 16 };

struct context {
    uint32_t key[4], whole_block_key[4], padded_block_key[4];
};

static void permute(uint32_t v[4])
{
    uint32_t a = v[0], b = v[1], c = v[2], d = v[3];
    for (unsigned round = 0; round < ROUNDS; round++) {
        a += b;
        b = rotate_left32(b, 5) ^ a;
        a = rotate_left32(a, 16);
        c += d;
        d = rotate_left32(d, 8) ^ c;
        a += d;
        d = rotate_left32(d, 13) ^ a;
        c += b;
        b = rotate_left32(b, 7) ^ c;
        c = rotate_left32(c, 16);
    }
    v[0] = a;
    v[1] = b;
    v[2] = c;
    v[3] = d;
}

static void double_key(uint32_t doubled[4], const uint32_t key[4])
{
    doubled[0] = key[0] << 1 ^ (-(key[3] >> 31) & 0x87);
    for (unsigned i = 1; i < 4; i++)
        doubled[i] = key[i] << 1 | key[i - 1] >> 31;
}

void crypto_mac_setup(void *memory, const uint8_t *key)
{
    struct context *context = memory;
    for (unsigned i = 0; i < 4; i++)
        context->key[i] = load_le32(key + 4 * i);
    double_key(context->whole_block_key, context->key);
    double_key(context->padded_block_key, context->whole_block_key);
}

void crypto_mac(void *memory, uint8_t *tag, const uint8_t *message, size_t length,
                const uint8_t *nonce)
{
    const struct context *context = memory;
    (void)nonce;
    uint32_t v[4];
    memcpy(v, context->key, sizeof v);
    for (; length > BLOCK_BYTES; message += BLOCK_BYTES, length -= BLOCK_BYTES) {
        for (unsigned i = 0; i < 4; i++)
            v[i] ^= load_le32(message + 4 * i);
        permute(v);
    }

    uint8_t last[BLOCK_BYTES] = {0};
    const uint32_t *last_key = context->whole_block_key;
    xor_bytes(last, message, length);
    if (length < BLOCK_BYTES) {
        last[length] = 1;
        last_key = context->padded_block_key;
    }
    for (unsigned i = 0; i < 4; i++)
        v[i] ^= load_le32(last + 4 * i) ^ last_key[i];
    permute(v);
    for (unsigned i = 0; i < 4; i++)
        store_le32(tag + 4 * i, v[i] ^ last_key[i]);
}
