/* The equivalent inverse cipher of FIPS 197, with one table of columns as little-endian words. */
#include "aes_inverse.h"

#include "aes_boxes.h"
#include "bytes.h"

#define TIMES_4(x) TIMES_2(TIMES_2(x))
#define TIMES_8(x) TIMES_2(TIMES_4(x))
/* The byte times 14, 9, 13 and 11. */
#define AS_COLUMN(x)                                                                               \
    (TIMES_8(x) * 0x01010101u ^ TIMES_4(x) * 0x00010001u ^ TIMES_2(x) * 0x01000001u ^              \
     (x) * 0x01010100u),

static const uint8_t sbox[256] = {EACH_OF_SBOX(AS_IT_IS)};
static const uint8_t inverse_sbox[256] = {EACH_OF_INVERSE_SBOX(AS_IT_IS)};
static const uint32_t columns[256] = {EACH_OF_INVERSE_SBOX(AS_COLUMN)};

#define MIXED(a, b, c, d)                                                                          \
    (columns[(a) & 0xff] ^ rotate_left32(columns[(b) >> 8 & 0xff], 8) ^                            \
     rotate_left32(columns[(c) >> 16 & 0xff], 16) ^ rotate_left32(columns[(d) >> 24], 24))

#define SUBSTITUTED(box, a, b, c, d)                                                               \
    (box[(a) & 0xff] | (uint32_t)box[(b) >> 8 & 0xff] << 8 |                                       \
     (uint32_t)box[(c) >> 16 & 0xff] << 16 | (uint32_t)box[(d) >> 24] << 24)

void aes_inverse_setup(aes_inverse_key *key, const uint8_t secret[16])
{
    uint32_t *words = key->words, constant = 1;

    for (unsigned i = 0; i < 4; i++)
        words[i] = load_le32(secret + 4 * i);
    for (unsigned i = 4; i < 44; i++) {
        uint32_t word = words[i - 1];
        if (i % 4 == 0) {
            word = rotate_left32(SUBSTITUTED(sbox, word, word, word, word), 24) ^ constant;
            constant = TIMES_2(constant);
        }
        words[i] = words[i - 4] ^ word;
    }
    for (unsigned i = 4; i < 40; i++) {
        uint32_t word = SUBSTITUTED(sbox, words[i], words[i], words[i], words[i]);
        words[i] = MIXED(word, word, word, word);
    }
}

void aes_inverse(const aes_inverse_key *key, uint8_t block[16])
{
    const uint32_t *round_key = key->words + 40;
    uint32_t a = load_le32(block) ^ round_key[0], b = load_le32(block + 4) ^ round_key[1];
    uint32_t c = load_le32(block + 8) ^ round_key[2], d = load_le32(block + 12) ^ round_key[3];

    while ((round_key -= 4) != key->words) {
        uint32_t new_a = MIXED(a, d, c, b) ^ round_key[0], new_b = MIXED(b, a, d, c) ^ round_key[1];
        uint32_t new_c = MIXED(c, b, a, d) ^ round_key[2], new_d = MIXED(d, c, b, a) ^ round_key[3];
        a = new_a, b = new_b, c = new_c, d = new_d;
    }
    store_le32(block, SUBSTITUTED(inverse_sbox, a, d, c, b) ^ round_key[0]);
    store_le32(block + 4, SUBSTITUTED(inverse_sbox, b, a, d, c) ^ round_key[1]);
    store_le32(block + 8, SUBSTITUTED(inverse_sbox, c, b, a, d) ^ round_key[2]);
    store_le32(block + 12, SUBSTITUTED(inverse_sbox, d, c, b, a) ^ round_key[3]);
}
