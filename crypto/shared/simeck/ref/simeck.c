#include "simeck.h"

#include "bytes.h"

void simeck_box(uint8_t word[8], uint8_t constant)
{
    uint32_t x = load_be32(word), y = load_be32(word + 4);

    for (unsigned round = 0; round < 8; round++, constant >>= 1) {
        uint32_t f = (rotate_left32(x, 5) & x) ^ rotate_left32(x, 1);
        uint32_t next = y ^ f ^ UINT32_C(0xFFFFFFFE) ^ (constant & 1u);
        y = x;
        x = next;
    }
    store_be32(word, x);
    store_be32(word + 4, y);
}

void simeck_mix(uint8_t target[8], const uint8_t source[8], uint8_t constant)
{
    for (unsigned i = 0; i < 8; i++)
        target[i] ^= source[i] ^ (i < 7 ? 0xFF : constant);
}
