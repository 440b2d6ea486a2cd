/* The inverse cipher of FIPS 197, byte by byte. */
#include "aes_inverse.h"

#include <string.h>

#include "aes_boxes.h"

#ifdef __AVR__
#define IN_FLASH __flash /* or the tables would be copied to RAM */
#else
#define IN_FLASH
#endif

#define FOUR(F, x) F(x), F((x) + 1), F((x) + 2), F((x) + 3)
#define SIXTEEN(F, x) FOUR(F, x), FOUR(F, (x) + 4), FOUR(F, (x) + 8), FOUR(F, (x) + 12)
#define SIXTY_FOUR(F, x)                                                                           \
    SIXTEEN(F, x), SIXTEEN(F, (x) + 16), SIXTEEN(F, (x) + 32), SIXTEEN(F, (x) + 48)
#define EVERY_BYTE(F) SIXTY_FOUR(F, 0), SIXTY_FOUR(F, 64), SIXTY_FOUR(F, 128), SIXTY_FOUR(F, 192)
#define TIMES_4(x) TIMES_2(TIMES_2(x))

static const IN_FLASH uint8_t sbox[256] = {EACH_OF_SBOX(AS_IT_IS)};
static const IN_FLASH uint8_t inverse_sbox[256] = {EACH_OF_INVERSE_SBOX(AS_IT_IS)};
static const IN_FLASH uint8_t times_2[256] = {EVERY_BYTE(TIMES_2)};
static const IN_FLASH uint8_t times_4[256] = {EVERY_BYTE(TIMES_4)};

void aes_inverse_setup(aes_inverse_key *key, const uint8_t secret[16])
{
    uint8_t constant = 1;

    memcpy(key->bytes, secret, 16);
    for (uint8_t *last = key->bytes; last < key->bytes + 160; last += 16) {
        last[16] = last[0] ^ sbox[last[13]] ^ constant;
        last[17] = last[1] ^ sbox[last[14]];
        last[18] = last[2] ^ sbox[last[15]];
        last[19] = last[3] ^ sbox[last[12]];
        for (uint8_t *byte = last + 4; byte < last + 16; byte++)
            byte[16] = byte[0] ^ byte[12];
        constant = times_2[constant];
    }
}

#define CELL(in, i) (inverse_sbox[in[((i) + 12 * ((i) % 4)) % 16]] ^ round_key[i])

/* InvMixColumns is MixColumns after a multiplication by 4x^2 + 5. */
#define COLUMN(i)                                                                                  \
    do {                                                                                           \
        uint8_t a = CELL(in, i), b = CELL(in, i + 1), c = CELL(in, i + 2), d = CELL(in, i + 3);    \
        uint8_t even = times_4[(uint8_t)(a ^ c)], odd = times_4[(uint8_t)(b ^ d)];                 \
        uint8_t all = a ^ b ^ c ^ d;                                                               \
        a ^= even, b ^= odd, c ^= even, d ^= odd;                                                  \
        out[i] = a ^ all ^ times_2[(uint8_t)(a ^ b)];                                              \
        out[i + 1] = b ^ all ^ times_2[(uint8_t)(b ^ c)];                                          \
        out[i + 2] = c ^ all ^ times_2[(uint8_t)(c ^ d)];                                          \
        out[i + 3] = d ^ all ^ times_2[(uint8_t)(d ^ a)];                                          \
    } while (0)

static void mixed_round(uint8_t *restrict out, const uint8_t *in, const uint8_t *round_key)
{
    COLUMN(0);
    COLUMN(4);
    COLUMN(8);
    COLUMN(12);
}

void aes_inverse(const aes_inverse_key *key, uint8_t block[16])
{
    const uint8_t *round_key = key->bytes + 160;
    uint8_t other[16];

    for (unsigned i = 0; i < 16; i++)
        block[i] ^= round_key[i];
    mixed_round(other, block, round_key -= 16);
    for (unsigned pair = 0; pair < 4; pair++) {
        mixed_round(block, other, round_key -= 16);
        mixed_round(other, block, round_key -= 16);
    }
    round_key -= 16;
    for (uint8_t i = 0; i < 16; i++)
        block[i] = CELL(other, i);
}
