/* Counter mode's keystream over any cipher: the blocks for `first_block`, whose last two bytes
 * then count upwards. */
#include <string.h>

#include "api.h"
#include "featherbench.h"

void crypto_keystream(const void *context, uint8_t *out, size_t length, const uint8_t *first_block)
{
    uint8_t counter[CRYPTO_INPUTBYTES], last[CRYPTO_BYTES];

    memcpy(counter, first_block, sizeof counter);
    for (; length >= CRYPTO_BYTES; length -= CRYPTO_BYTES, out += CRYPTO_BYTES) {
        crypto_cipher_encrypt(context, out, counter);
        if (++counter[sizeof counter - 1] == 0)
            counter[sizeof counter - 2]++;
    }
    if (length > 0) {
        crypto_cipher_encrypt(context, last, counter);
        memcpy(out, last, length);
    }
}
