/* GMAC over a 128-bit cipher: GCM with the message as associated data, and a 12-byte nonce. */
#include "cipher_context.h"
#include "context.h"
#include "featherbench.h"
#include "ghash.h"

enum { NONCE_BYTES = 12 };

struct context {
    uint64_t cipher[CIPHER_CONTEXT_BYTES / 8];
    ghash_key hash_key;
};
_Static_assert(sizeof(struct context) == CRYPTO_CONTEXTBYTES, "context.h is wrong");

void crypto_mac_setup(void *memory, const uint8_t *key)
{
    struct context *context = memory;
    ghash_state subkey = {{0}};
    crypto_cipher_setup(context->cipher, key);
    crypto_cipher_encrypt(context->cipher, subkey.bytes, subkey.bytes);
    ghash_setup(&context->hash_key, subkey.bytes);
}

void crypto_mac(void *memory, uint8_t *tag, const uint8_t *message, size_t length,
                const uint8_t *nonce)
{
    const struct context *context = memory;
    ghash_state hash = {{0}}, mask;
    ghash_padded(&hash, &context->hash_key, message, length);
    ghash_lengths(&hash, &context->hash_key, (uint32_t)length, 0);

    for (unsigned i = 0; i < NONCE_BYTES; i += 4)
        store_le32(mask.bytes + i, load_le32(nonce + i));
    store_be32(mask.bytes + NONCE_BYTES, 1);
    crypto_cipher_encrypt(context->cipher, mask.bytes, mask.bytes);
    for (unsigned i = 0; i < GHASH_BLOCK_BYTES; i += 4)
        store_le32(tag + i, load_le32(hash.bytes + i) ^ load_le32(mask.bytes + i));
}
