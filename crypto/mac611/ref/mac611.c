/* MAC611: a polynomial hash modulo 2^61 - 1, encrypted together with the nonce by Noekeon. */
#include <string.h>

#include "bytes.h"
#include "cipher_context.h"
#include "context.h"
#include "featherbench.h"

#define PRIME (((uint64_t)1 << 61) - 1)
enum { PIECE_BYTES = 7, BLOCKS_PER_KEY = 1024 };

struct context {
    uint64_t cipher[CIPHER_CONTEXT_BYTES / 8];
    uint64_t first_hash_key;
};
_Static_assert(sizeof(struct context) == CRYPTO_CONTEXTBYTES, "context.h is wrong");

struct hash {
    uint64_t value, key;
    uint32_t blocks;
};

static uint64_t load_le64(const uint8_t *bytes)
{
    return (uint64_t)load_le32(bytes + 4) << 32 | load_le32(bytes);
}

static void store_le64(uint8_t *bytes, uint64_t number)
{
    store_le32(bytes, (uint32_t)number);
    store_le32(bytes + 4, (uint32_t)(number >> 32));
}

/* 2^61 is 1, so the top bits fold back in. Adding 1 then carries out just if PRIME is reached. */
static uint64_t reduce(uint64_t number)
{
    number = (number & PRIME) + (number >> 61);
    return (number + ((number + 1) >> 61)) & PRIME;
}

/* For a below 2^62 and b below 2^61. */
static uint64_t multiply(uint64_t a, uint64_t b)
{
    uint32_t a0 = (uint32_t)a, a1 = (uint32_t)(a >> 32);
    uint32_t b0 = (uint32_t)b, b1 = (uint32_t)(b >> 32);
    uint64_t low = (uint64_t)a0 * b0;
    uint64_t middle = (uint64_t)a0 * b1 + (uint64_t)a1 * b0; /* counts 2^32 times */
    uint64_t high = (uint64_t)a1 * b1;                       /* counts 2^64 = 8 times */
    return reduce((low & PRIME) + (low >> 61) + (middle << 32 & PRIME) + (middle >> 29) + (high << 3));
}

static uint64_t hash_key(const struct context *context, uint32_t index)
{
    uint8_t block[16] = {0};
    store_le64(block + 8, index);
    crypto_cipher_encrypt(context->cipher, block, block);
    return reduce(load_le64(block));
}

static void absorb(struct hash *hash, const struct context *context, uint64_t block)
{
    if (hash->blocks > 0 && hash->blocks % BLOCKS_PER_KEY == 0)
        hash->key = hash_key(context, hash->blocks / BLOCKS_PER_KEY);
    hash->value = multiply(hash->value + block, hash->key);
    hash->blocks++;
}

void crypto_mac_setup(void *memory, const uint8_t *key)
{
    struct context *context = memory;
    crypto_cipher_setup(context->cipher, key);
    context->first_hash_key = hash_key(context, 0);
}

void crypto_mac(void *memory, uint8_t *tag, const uint8_t *message, size_t length,
                const uint8_t *nonce)
{
    const struct context *context = memory;
    struct hash hash = {.key = context->first_hash_key};
    for (size_t left = length; left > 0;) {
        uint8_t piece[8] = {0};
        size_t taken = left < PIECE_BYTES ? left : PIECE_BYTES;
        memcpy(piece, message, taken);
        absorb(&hash, context, load_le64(piece));
        message += taken;
        left -= taken;
    }
    absorb(&hash, context, length);

    /* Bit 63 keeps this block apart from those that make hash keys. */
    uint8_t block[16];
    store_le64(block, hash.value | (uint64_t)1 << 63);
    memcpy(block + 8, nonce, 8);
    crypto_cipher_encrypt(context->cipher, block, block);
    memcpy(tag, block, 8);
}
