#include "xor_words.h"

void xor_words(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t words)
{
    for (size_t i = 0; i < 4 * words; i++)
        out[i] = a[i] ^ b[i];
}
