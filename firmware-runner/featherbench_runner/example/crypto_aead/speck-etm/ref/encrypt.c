/* A toy AEAD that shows the interface: Speck64/128 in counter mode, then a CBC-MAC.
 * Nobody has analysed it. */
#include <stddef.h>
#include <stdint.h>

#include "api.h"
#include "crypto_aead.h"

#define BLOCK 8
#define ROUNDS 27

static uint32_t load(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static void mix(uint32_t *x, uint32_t *y, uint32_t key)
{
    *x = ((*x >> 8 | *x << 24) + *y) ^ key;
    *y = (*y << 3 | *y >> 29) ^ *x;
}

static void encipher(uint8_t block[BLOCK], const uint8_t *key)
{
    uint32_t y = load(block), x = load(block + 4);
    uint32_t round_key = load(key), rest[3] = {load(key + 4), load(key + 8), load(key + 12)};

    for (unsigned i = 0, word = 0; i < ROUNDS; i++, word = word == 2 ? 0 : word + 1) {
        mix(&x, &y, round_key);
        mix(&rest[word], &round_key, i);
    }
    for (unsigned i = 0; i < 4; i++, x >>= 8, y >>= 8) {
        block[i] = (uint8_t)y;
        block[i + 4] = (uint8_t)x;
    }
}

/* A block that depends on the key, the nonce and a number. */
static void derive(uint8_t block[BLOCK], const uint8_t *key, const uint8_t *nonce, uint32_t number)
{
    for (unsigned i = 0; i < BLOCK; i++)
        block[i] = nonce[i];
    encipher(block, key);
    for (unsigned i = 0; i < 4; i++, number >>= 8)
        block[i] ^= (uint8_t)number;
    encipher(block, key);
}

static void crypt(uint8_t *out, const uint8_t *in, size_t length, const uint8_t *key,
                  const uint8_t *nonce)
{
    uint8_t stream[BLOCK];
    for (size_t i = 0; i < length; i++) {
        if (i % BLOCK == 0)
            derive(stream, key, nonce, 1 + (uint32_t)(i / BLOCK));
        out[i] = in[i] ^ stream[i % BLOCK];
    }
}

static void absorb(uint8_t tag[BLOCK], const uint8_t *data, size_t length, const uint8_t *key)
{
    for (size_t rest = length, i = 0; rest; rest >>= 8)
        tag[i++] ^= (uint8_t)rest;
    for (size_t i = 0; i < length; i++) {
        if (i % BLOCK == 0)
            encipher(tag, key);
        tag[i % BLOCK] ^= data[i];
    }
    encipher(tag, key);
}

int crypto_aead_encrypt(unsigned char *c, unsigned long long *clen,
                        const unsigned char *m, unsigned long long mlen,
                        const unsigned char *ad, unsigned long long adlen,
                        const unsigned char *nsec, const unsigned char *npub,
                        const unsigned char *k)
{
    uint8_t *tag = c + mlen;
    (void)nsec;

    crypt(c, m, (size_t)mlen, k, npub);
    derive(tag, k, npub, 0);
    absorb(tag, ad, (size_t)adlen, k);
    absorb(tag, c, (size_t)mlen, k);
    *clen = mlen + CRYPTO_ABYTES;
    return 0;
}

int crypto_aead_decrypt(unsigned char *m, unsigned long long *mlen, unsigned char *nsec,
                        const unsigned char *c, unsigned long long clen,
                        const unsigned char *ad, unsigned long long adlen,
                        const unsigned char *npub, const unsigned char *k)
{
    uint8_t tag[BLOCK];
    volatile uint8_t difference = 0; /* volatile, or clang makes branches of it on the MSP430 */
    (void)nsec;

    if (clen < CRYPTO_ABYTES)
        return -1;
    size_t length = (size_t)clen - CRYPTO_ABYTES;
    derive(tag, k, npub, 0);
    absorb(tag, ad, (size_t)adlen, k);
    absorb(tag, c, length, k);
    /* No early exit: the time must not tell how much of a forged tag was right. */
    for (unsigned i = 0; i < BLOCK; i++)
        difference |= tag[i] ^ c[length + i];
    if (difference)
        return -1;
    crypt(m, c, length, k, npub);
    *mlen = length;
    return 0;
}
