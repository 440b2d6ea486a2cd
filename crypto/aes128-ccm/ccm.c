/* CCM (RFC 3610; Whiting, Housley and Ferguson). Counter block 0 enciphers the tag. */
#include "bytes.h"
#include "ccm_mac.h"
#include "counter_mode.h"
#include "featherbench.h"
#include "keyed_aead.h"

void crypto_aead_setup(void *context, const uint8_t *key)
{
    crypto_cipher_setup(context, key);
}

int crypto_aead_seal(const void *context, uint8_t *out, const uint8_t *in, size_t length,
                     const uint8_t *ad, size_t ad_length, const uint8_t *nonce)
{
    ccm_block mac, counter;

    if (!ccm_can_encode(length))
        return -1;
    ccm_mac(context, &mac, in, length, ad, ad_length, nonce);
    ccm_first_counter(&counter, nonce);
    counter_mode(context, counter.bytes, out + length, mac.bytes, CRYPTO_ABYTES);
    counter_mode(context, counter.bytes, out, in, length);
    return 0;
}

int crypto_aead_open(const void *context, uint8_t *out, const uint8_t *in, size_t length,
                     const uint8_t *ad, size_t ad_length, const uint8_t *nonce)
{
    ccm_block given, block;

    if (!ccm_can_encode(length))
        return -1;
    ccm_first_counter(&block, nonce);
    counter_mode(context, block.bytes, given.bytes, in + length, CRYPTO_ABYTES);
    counter_mode(context, block.bytes, out, in, length);
    ccm_mac(context, &block, out, length, ad, ad_length, nonce);
    return release_if_authentic(given.bytes, block.bytes, CRYPTO_ABYTES, out, length);
}
