/* Makes one of SUPERCOP's integer types, T, and its functions. U is the unsigned type of its width. */
#pragma once
#include <stdint.h>

/* A test comes as NAME_01, which gives 0 or 1, and NAME_mask, which gives 0 or all ones. */
#define SUPERCOP_TEST(T, name, parameters, bit)                    \
    static inline T T##_##name##_01 parameters { return (T)((bit) & 1); } \
    static inline T T##_##name##_mask parameters { return (T)-(T)((bit) & 1); }

#define SUPERCOP_INTEGER(T, plain, U, bits)                                                    \
    typedef plain T;                                                                           \
    SUPERCOP_TEST(T, bottombit, (T x), x)                                                      \
    SUPERCOP_TEST(T, topbit, (T x), (U)x >> (bits - 1))                                        \
    SUPERCOP_TEST(T, negative, (T x), (U)x >> (bits - 1))                                      \
    SUPERCOP_TEST(T, bitmod, (T x, T n), (U)x >> (n & (bits - 1)))                             \
    SUPERCOP_TEST(T, nonzero, (T x), (U)((U)x | (U)-(U)x) >> (bits - 1))                       \
    SUPERCOP_TEST(T, zero, (T x), ~T##_nonzero_01(x))                                          \
    SUPERCOP_TEST(T, unequal, (T x, T y), T##_nonzero_01((T)(x ^ y)))                          \
    SUPERCOP_TEST(T, equal, (T x, T y), T##_zero_01((T)(x ^ y)))                               \
    SUPERCOP_TEST(T, smaller, (T x, T y),                                                      \
                  T##_topbit_01((T)((x ^ y) & ((T)-1 > 0 ? y : x)) |                           \
                                (T)(~(U)(x ^ y) & (U)((U)x - (U)y))))                          \
    static inline T T##_min(T x, T y) { return (T)(y ^ ((x ^ y) & T##_smaller_mask(x, y))); }  \
    static inline T T##_max(T x, T y) { return (T)(x ^ y ^ T##_min(x, y)); }                   \
    static inline T T##_shlmod(T x, T n) { return (T)((U)x << (n & (bits - 1))); }             \
    static inline T T##_shrmod(T x, T n) { return (T)(x >> (n & (bits - 1))); }                \
    static inline T T##_load(const unsigned char *s)                                           \
    {                                                                                          \
        U x = 0;                                                                               \
        for (unsigned i = 0; i < bits / 8; i++)                                                \
            x |= (U)((U)s[i] << 8 * i);                                                        \
        return (T)x;                                                                           \
    }                                                                                          \
    static inline T T##_load_bigendian(const unsigned char *s)                                 \
    {                                                                                          \
        U x = 0;                                                                               \
        for (unsigned i = 0; i < bits / 8; i++)                                                \
            x |= (U)((U)s[i] << (bits - 8 - 8 * i));                                           \
        return (T)x;                                                                           \
    }                                                                                          \
    static inline void T##_store(unsigned char *s, T x)                                        \
    {                                                                                          \
        for (unsigned i = 0; i < bits / 8; i++)                                                \
            s[i] = (unsigned char)((U)x >> 8 * i);                                             \
    }                                                                                          \
    static inline void T##_store_bigendian(unsigned char *s, T x)                              \
    {                                                                                          \
        for (unsigned i = 0; i < bits / 8; i++)                                                \
            s[i] = (unsigned char)((U)x >> (bits - 8 - 8 * i));                                \
    }
