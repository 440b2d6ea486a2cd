/* Noekeon encryption in direct-key mode. Block and key are four big-endian words. */
#include "bytes.h"
#include "featherbench.h"

enum { ROUNDS = 16, FIRST_CONSTANT = 0x80 };

static uint32_t mix(uint32_t word)
{
    return word ^ rotate_left32(word, 8) ^ rotate_left32(word, 24);
}

static void theta(uint32_t a[4], const uint32_t key[4])
{
    uint32_t even = mix(a[0] ^ a[2]);
    a[1] ^= even;
    a[3] ^= even;
    for (unsigned i = 0; i < 4; i++)
        a[i] ^= key[i];
    uint32_t odd = mix(a[1] ^ a[3]);
    a[0] ^= odd;
    a[2] ^= odd;
}

static void pi1(uint32_t a[4])
{
    a[1] = rotate_left32(a[1], 1);
    a[2] = rotate_left32(a[2], 5);
    a[3] = rotate_left32(a[3], 2);
}

static void pi2(uint32_t a[4])
{
    a[1] = rotate_left32(a[1], 32 - 1);
    a[2] = rotate_left32(a[2], 32 - 5);
    a[3] = rotate_left32(a[3], 32 - 2);
}

/* A 4-bit S-box on each of the 32 bit positions. */
static void gamma_layer(uint32_t a[4])
{
    uint32_t u = a[1] ^ ~(a[2] | a[3]);
    uint32_t v = a[0] ^ (a[2] & u);
    uint32_t w = a[2] ^ a[3] ^ u ^ v;
    uint32_t x = u ^ ~(v | w);
    a[0] = a[3] ^ (w & x);
    a[1] = x;
    a[2] = w;
    a[3] = v;
}

void crypto_cipher_setup(void *context, const uint8_t *key)
{
    uint32_t *words = context;
    for (unsigned i = 0; i < 4; i++)
        words[i] = load_be32(key + 4 * i);
}

void crypto_cipher_encrypt(const void *context, uint8_t *out, const uint8_t *in)
{
    uint32_t a[4];
    uint8_t constant = FIRST_CONSTANT;
    for (unsigned i = 0; i < 4; i++)
        a[i] = load_be32(in + 4 * i);
    for (unsigned round = 0; round < ROUNDS; round++) {
        a[0] ^= constant;
        theta(a, context);
        pi1(a);
        gamma_layer(a);
        pi2(a);
        constant = (uint8_t)(constant << 1 ^ (constant & 0x80 ? 0x1b : 0));
    }
    a[0] ^= constant;
    theta(a, context);
    for (unsigned i = 0; i < 4; i++)
        store_be32(out + 4 * i, a[i]);
}
