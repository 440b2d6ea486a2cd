/* Byte order and tag comparison, right for any width of int. */
#ifndef BYTES_H
#define BYTES_H

#include <stddef.h>
#include <stdint.h>

static inline uint32_t load_be32(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static inline void store_be32(uint8_t *bytes, uint32_t word)
{
    bytes[0] = (uint8_t)(word >> 24);
    bytes[1] = (uint8_t)(word >> 16);
    bytes[2] = (uint8_t)(word >> 8);
    bytes[3] = (uint8_t)word;
}

static inline uint32_t load_le32(const uint8_t *bytes)
{
    return (uint32_t)bytes[3] << 24 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[1] << 8 | bytes[0];
}

static inline void store_le32(uint8_t *bytes, uint32_t word)
{
    bytes[0] = (uint8_t)word;
    bytes[1] = (uint8_t)(word >> 8);
    bytes[2] = (uint8_t)(word >> 16);
    bytes[3] = (uint8_t)(word >> 24);
}

static inline uint32_t rotate_left32(uint32_t word, unsigned count)
{
    return word << count | word >> (32 - count);
}

static inline void xor_bytes(uint8_t *target, const uint8_t *source, size_t length)
{
    for (size_t i = 0; i < length; i++)
        target[i] ^= source[i];
}

/* Returns 0 if the tags agree; otherwise zeroes the plaintext and returns -1.
 * Its time does not depend on where they differ. */
static inline int release_if_authentic(const uint8_t *tag, const uint8_t *expected,
                                       size_t tag_length, uint8_t *plaintext, size_t length)
{
    volatile uint8_t difference = 0; /* else clang compares with a branch per byte on the MSP430 */
    for (size_t i = 0; i < tag_length; i++)
        difference |= tag[i] ^ expected[i];
    if (difference == 0)
        return 0;
    for (size_t i = 0; i < length; i++)
        plaintext[i] = 0;
    return -1;
}

#endif
