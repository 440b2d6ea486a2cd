/* out = a ^ b, for the modes of block ciphers. `out` may be `a` or `b`. */
#ifndef XOR_WORDS_H
#define XOR_WORDS_H

#include <stddef.h>
#include <stdint.h>

/* For 1 to 255 groups of four bytes. `a` is aligned; `out` and `b` may lie at any address. */
void xor_words(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t words);

static inline void xor_any(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t length)
{
    if (length >= 4)
        xor_words(out, a, b, length / 4);
    for (size_t i = length & ~(size_t)3; i < length; i++)
        out[i] = a[i] ^ b[i];
}

#endif
