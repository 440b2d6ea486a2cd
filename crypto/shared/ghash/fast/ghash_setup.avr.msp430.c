/* Entry n of table t is H times nibble n times x^(4t). The nibble's top bit is its lowest power. */
#include <string.h>

#include "ghash.h"
#include "xor_words.h"

enum { TABLE_BYTES = 16 * GHASH_BLOCK_BYTES };

/* ghash_blocks.S. `element` is aligned. */
void ghash_times_x(uint8_t *element);

void ghash_setup(ghash_key *key, const uint8_t *subkey)
{
    ghash_state power;

    memcpy(power.bytes, subkey, GHASH_BLOCK_BYTES);
    for (uint8_t *table = (uint8_t *)key; table < (uint8_t *)(key + 1); table += TABLE_BYTES) {
        memset(table, 0, GHASH_BLOCK_BYTES);
        for (unsigned bit = TABLE_BYTES / 2; bit >= GHASH_BLOCK_BYTES; bit /= 2) {
            for (uint8_t *known = table; known < table + TABLE_BYTES; known += 2 * bit)
                xor_words(known + bit, known, power.bytes, GHASH_BLOCK_BYTES / 4);
            ghash_times_x(power.bytes);
        }
    }
}
