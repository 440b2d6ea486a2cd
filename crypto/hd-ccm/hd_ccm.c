/* Mathur and Subbalakshmi's mode, as we completed it: CCM's CBC-MAC under AES, then HD's keystream
 * over the payload and the tag as one string. The key is AES's 16 bytes, then HD's 36.
 * HD is BROKEN (see the manual): this is here to be measured, never to protect data. */
#include "bytes.h"
#include "ccm_mac.h"
#include "cipher_context.h"
#include "counter_mode.h"
#include "featherbench.h"
#include "hd.h"
#include "keyed_aead.h"
#include "xor_words.h"

enum { AES_KEY_BYTES = 16 };

void crypto_aead_setup(void *context, const uint8_t *key)
{
    crypto_cipher_setup(context, key);
    hd_setup((uint8_t *)context + CIPHER_CONTEXT_BYTES, key + AES_KEY_BYTES);
}

static void crypt(const void *context, const uint8_t *nonce, uint8_t *out, const uint8_t *in,
                  size_t length, uint8_t *tag_out, const uint8_t *tag_in)
{
    const void *hd = (const uint8_t *)context + CIPHER_CONTEXT_BYTES;
    uint32_t words[HD_OUTPUT_BYTES / 4];
    uint8_t *stream = (uint8_t *)words;
    ccm_block counter;

    ccm_first_counter(&counter, nonce);
    for (;; length -= HD_OUTPUT_BYTES, in += HD_OUTPUT_BYTES, out += HD_OUTPUT_BYTES) {
        hd_encrypt(hd, stream, counter.bytes);
        next_counter(counter.bytes);
        if (length < HD_OUTPUT_BYTES)
            break;
        xor_words(out, stream, in, HD_OUTPUT_BYTES / 4);
    }
    xor_any(out, stream, in, length);
    for (size_t i = 0, used = length; i < CRYPTO_ABYTES; i++) {
        if (used == HD_OUTPUT_BYTES) {
            hd_encrypt(hd, stream, counter.bytes);
            used = 0;
        }
        tag_out[i] = tag_in[i] ^ stream[used++];
    }
}

int crypto_aead_seal(const void *context, uint8_t *out, const uint8_t *in, size_t length,
                     const uint8_t *ad, size_t ad_length, const uint8_t *nonce)
{
    ccm_block mac;

    if (!ccm_can_encode(length))
        return -1;
    ccm_mac(context, &mac, in, length, ad, ad_length, nonce);
    crypt(context, nonce, out, in, length, out + length, mac.bytes);
    return 0;
}

int crypto_aead_open(const void *context, uint8_t *out, const uint8_t *in, size_t length,
                     const uint8_t *ad, size_t ad_length, const uint8_t *nonce)
{
    ccm_block given, mac;

    if (!ccm_can_encode(length))
        return -1;
    crypt(context, nonce, out, in, length, given.bytes, in + length);
    ccm_mac(context, &mac, out, length, ad, ad_length, nonce);
    return release_if_authentic(given.bytes, mac.bytes, CRYPTO_ABYTES, out, length);
}
