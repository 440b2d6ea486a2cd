/* GCM (NIST SP 800-38D; McGrew and Viega) with a 12-byte nonce. Counter block 1 masks the tag. */
#include <string.h>

#include "api.h"
#include "cipher_context.h"
#include "counter_mode.h"
#include "featherbench.h"
#include "ghash.h"
#include "keyed_aead.h"

struct context {
    uint64_t cipher[CIPHER_CONTEXT_BYTES / 8];
    ghash_key hash_key;
};

void crypto_aead_setup(void *memory, const uint8_t *key)
{
    struct context *context = memory;
    ghash_state subkey = {{0}};

    crypto_cipher_setup(context->cipher, key);
    crypto_cipher_encrypt(context->cipher, subkey.bytes, subkey.bytes);
    ghash_setup(&context->hash_key, subkey.bytes);
}

static void crypt(const struct context *context, const uint8_t *nonce, uint8_t first_count,
                  uint8_t *out, const uint8_t *in, size_t length)
{
    ghash_state counter;

    memcpy(counter.bytes, nonce, CRYPTO_NPUBBYTES);
    store_be32(counter.bytes + CRYPTO_NPUBBYTES, first_count);
    counter_mode(context->cipher, counter.bytes, out, in, length);
}

static void make_tag(const struct context *context, uint8_t *tag, const uint8_t *ciphertext,
                     size_t length, const uint8_t *ad, size_t ad_length, const uint8_t *nonce)
{
    ghash_state hash = {{0}};

    ghash_padded(&hash, &context->hash_key, ad, ad_length);
    ghash_padded(&hash, &context->hash_key, ciphertext, length);
    ghash_lengths(&hash, &context->hash_key, (uint32_t)ad_length, (uint32_t)length);
    crypt(context, nonce, 1, tag, hash.bytes, CRYPTO_ABYTES);
}

int crypto_aead_seal(const void *context, uint8_t *out, const uint8_t *in, size_t length,
                     const uint8_t *ad, size_t ad_length, const uint8_t *nonce)
{
    crypt(context, nonce, 2, out, in, length);
    make_tag(context, out + length, out, length, ad, ad_length, nonce);
    return 0;
}

int crypto_aead_open(const void *context, uint8_t *out, const uint8_t *in, size_t length,
                     const uint8_t *ad, size_t ad_length, const uint8_t *nonce)
{
    ghash_state tag;

    make_tag(context, tag.bytes, in, length, ad, ad_length, nonce);
    if (release_if_authentic(in + length, tag.bytes, CRYPTO_ABYTES, out, length) != 0)
        return -1;
    crypt(context, nonce, 2, out, in, length);
    return 0;
}
