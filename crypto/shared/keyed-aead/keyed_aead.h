/* An AEAD whose work on the key is done once. The context has CRYPTO_CONTEXTBYTES (context.h) and
 * is aligned to 8 bytes. `length` is the plaintext's; the tag follows the ciphertext. */
#ifndef KEYED_AEAD_H
#define KEYED_AEAD_H

#include <stddef.h>
#include <stdint.h>

void crypto_aead_setup(void *context, const uint8_t *key);

/* Returns 0, or -1 for a length that the mode cannot encode. */
int crypto_aead_seal(const void *context, uint8_t *out, const uint8_t *in, size_t length,
                     const uint8_t *ad, size_t ad_length, const uint8_t *nonce);

/* Returns 0, or -1 with the plaintext zeroed. */
int crypto_aead_open(const void *context, uint8_t *out, const uint8_t *in, size_t length,
                     const uint8_t *ad, size_t ad_length, const uint8_t *nonce);

#endif
