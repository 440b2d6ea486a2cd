/* The key times 2^31 and times 2^63, each split at bit 31. */
#include "mac611_hash.h"

static void split(uint32_t *halves, uint64_t number)
{
    halves[0] = (uint32_t)number & 0x7fffffff;
    halves[1] = (uint32_t)(number >> 31);
}

void mac611_expand_key(uint32_t *expanded, uint64_t key)
{
    split(expanded, mac611_rotate(key, 31));
    split(expanded + 2, mac611_rotate(key, 63 - 61));
}
