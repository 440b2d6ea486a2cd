/* Raw CBC-MAC over a 128-bit cipher, with padding method 1 of ISO/IEC 9797-1: zeros fill the last
 * block, and the empty message is one block of them. The context is the cipher's. */
#include <string.h>

#include "bytes.h"
#include "featherbench.h"

enum { BLOCK_BYTES = 16 };

void crypto_mac_setup(void *context, const uint8_t *key)
{
    crypto_cipher_setup(context, key);
}

void crypto_mac(void *context, uint8_t *tag, const uint8_t *message, size_t length,
                const uint8_t *nonce)
{
    (void)nonce;
    uint8_t chain[BLOCK_BYTES] = {0};
    for (; length > BLOCK_BYTES; message += BLOCK_BYTES, length -= BLOCK_BYTES) {
        xor_bytes(chain, message, BLOCK_BYTES);
        crypto_cipher_encrypt(context, chain, chain);
    }
    xor_bytes(chain, message, length);
    crypto_cipher_encrypt(context, tag, chain);
}
