#include "counter_mode.h"

#include "featherbench.h"
#include "xor_words.h"

void counter_mode(const void *cipher, uint8_t counter[16], uint8_t *out, const uint8_t *in,
                  size_t length)
{
    uint32_t stream[4];

    while (length > 0) {
        size_t taken = length < sizeof stream ? length : sizeof stream;
        crypto_cipher_encrypt(cipher, (uint8_t *)stream, counter);
        next_counter(counter);
        xor_any(out, (uint8_t *)stream, in, taken);
        out += taken;
        in += taken;
        length -= taken;
    }
}
