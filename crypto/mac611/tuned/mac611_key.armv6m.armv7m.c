/* For cores that multiply in 16-bit limbs. Row i is the key times 2^(16 i), so that limb i of the
 * hash times row i needs no reduction of its own. A row holds its limbs in the order 0, 2, 1, 3:
 * the products of the first two form one 64-bit number, and those of the others one 2^16 higher. */
#include "mac611_hash.h"

void mac611_expand_key(uint32_t *expanded, uint64_t key)
{
    for (uint32_t *row = expanded; row < expanded + 16; row += 4) {
        row[0] = (uint16_t)key;
        row[1] = (uint16_t)(key >> 32);
        row[2] = (uint16_t)(key >> 16);
        row[3] = (uint16_t)(key >> 48);
        key = mac611_rotate(key, 16);
    }
}
