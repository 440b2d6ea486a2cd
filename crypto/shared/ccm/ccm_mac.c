#include "ccm_mac.h"

#include <string.h>

#include "featherbench.h"
#include "xor_words.h"

#define HAS_ASSOCIATED_DATA 0x40
#define LONG_ASSOCIATED_DATA 0xFF00u /* from here on, its length takes six bytes */

void ccm_first_counter(ccm_block *counter, const uint8_t *nonce)
{
    counter->words[2] = counter->words[3] = 0;
    counter->bytes[0] = CCM_LENGTH_BYTES - 1;
    memcpy(counter->bytes + 1, nonce, CRYPTO_NPUBBYTES);
}

static void xor_number(uint8_t *end, size_t number)
{
    for (; number > 0; number >>= 8)
        *--end ^= (uint8_t)number;
}

/* Fills the last block with zeros. The first already holds `used` bytes. */
static void absorb(const void *cipher, ccm_block *mac, size_t used, const uint8_t *data,
                   size_t length)
{
    for (; length > 0; used = 0) {
        size_t taken = length < CCM_BLOCK_BYTES - used ? length : CCM_BLOCK_BYTES - used;
        if (taken == CCM_BLOCK_BYTES) {
            xor_words(mac->bytes, mac->bytes, data, CCM_BLOCK_BYTES / 4);
        } else {
            for (size_t i = 0; i < taken; i++)
                mac->bytes[used + i] ^= data[i];
        }
        crypto_cipher_encrypt(cipher, mac->bytes, mac->bytes);
        data += taken;
        length -= taken;
    }
}

void ccm_mac(const void *cipher, ccm_block *mac, const uint8_t *plaintext, size_t length,
             const uint8_t *ad, size_t ad_length, const uint8_t *nonce)
{
    size_t prefix = 2;

    ccm_first_counter(mac, nonce);
    mac->bytes[0] |= (ad_length > 0 ? HAS_ASSOCIATED_DATA : 0) | (CRYPTO_ABYTES - 2) << 2;
    xor_number(mac->bytes + CCM_BLOCK_BYTES, length);
    crypto_cipher_encrypt(cipher, mac->bytes, mac->bytes);

    if (ad_length >= LONG_ASSOCIATED_DATA) {
        xor_number(mac->bytes + prefix, 0xFFFE);
        prefix += 4;
    }
    xor_number(mac->bytes + prefix, ad_length);
    absorb(cipher, mac, prefix, ad, ad_length);
    absorb(cipher, mac, 0, plaintext, length);
}
