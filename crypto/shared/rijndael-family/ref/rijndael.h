/* The parts that AES, Rijndael-256 and HD have in common. Byte 4 * column + row is that cell. */
#ifndef RIJNDAEL_H
#define RIJNDAEL_H

#include <stddef.h>
#include <stdint.h>

extern const uint8_t rijndael_sbox[256];

static inline uint8_t rijndael_times_x(uint8_t byte)
{
    return (uint8_t)(byte << 1 ^ (-(byte >> 7) & 0x1b));
}

void rijndael_mix_column(uint8_t column[4]);

void rijndael_expand_key(uint8_t *schedule, size_t length, const uint8_t *key, unsigned key_words);

/* `columns` is 4 or 8. */
void rijndael_encrypt(const uint8_t *schedule, uint8_t *out, const uint8_t *in, unsigned columns,
                      unsigned rounds);

#endif
