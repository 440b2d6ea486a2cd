/* What MAC611's mode asks of a tuned polynomial hash modulo 2^61 - 1. */
#ifndef MAC611_HASH_H
#define MAC611_HASH_H

#include <stddef.h>
#include <stdint.h>

#define MAC611_PRIME (((uint64_t)1 << 61) - 1)

/* Puts a reduced hash key into the form that mac611_absorb multiplies by. */
void mac611_expand_key(uint32_t *expanded, uint64_t key);

/* For each piece of 7 bytes, of which the last may be shorter: hash = (hash + piece) * key.
 * The hash is left congruent, but not reduced. */
void mac611_absorb(uint64_t *hash, const uint32_t *expanded, const void *message, size_t length);

/* Multiplying by a power of two rotates 61 bits. */
static inline uint64_t mac611_rotate(uint64_t reduced, unsigned count)
{
    return (reduced << count & MAC611_PRIME) | reduced >> (61 - count);
}

#endif
