/* Makes crypto_verify_N: 0 if N bytes agree and -1 if not, in constant time. */
#pragma once

#define SUPERCOP_VERIFY(N)                                                              \
    enum { crypto_verify_##N##_BYTES = N };                                             \
    static inline int crypto_verify_##N(const unsigned char *a, const unsigned char *b) \
    {                                                                                   \
        unsigned difference = 0;                                                        \
        for (unsigned i = 0; i < N; i++)                                                \
            difference |= (unsigned)(a[i] ^ b[i]);                                      \
        return (int)((difference - 1) >> 8 & 1) - 1;                                    \
    }
