/* The compression function of SHA-1, as in FIPS 180-4, section 6.1. */
#include "bytes.h"
#include "sha.h"

void sha1_compress(uint32_t *chain, const uint8_t *block)
{
    uint32_t w[16], a = chain[0], b = chain[1], c = chain[2], d = chain[3], e = chain[4];

    for (unsigned t = 0; t < 80; t++) {
        if (t < 16)
            w[t] = load_be32(block + 4 * t);
        else
            w[t % 16] =
                rotate_left32(w[(t - 3) % 16] ^ w[(t - 8) % 16] ^ w[(t - 14) % 16] ^ w[t % 16], 1);

        uint32_t sum = rotate_left32(a, 5) + e + w[t % 16];
        if (t < 20)
            sum += ((b & c) ^ (~b & d)) + 0x5a827999;
        else if (t < 40)
            sum += (b ^ c ^ d) + 0x6ed9eba1;
        else if (t < 60)
            sum += ((b & c) ^ (b & d) ^ (c & d)) + 0x8f1bbcdc;
        else
            sum += (b ^ c ^ d) + 0xca62c1d6;
        e = d;
        d = c;
        c = rotate_left32(b, 30);
        b = a;
        a = sum;
    }
    chain[0] += a;
    chain[1] += b;
    chain[2] += c;
    chain[3] += d;
    chain[4] += e;
}
