/* The authenticated encryption mode of ACE, SPIX and WAGE. */
#include "duplex.h"

#include <stdbool.h>
#include <string.h>

#include "bytes.h"
#include "featherbench.h"

static void absorb_key(duplex_state *state, const uint8_t *key)
{
    duplex_absorb(state, key, DOMAIN_KEY);
    duplex_absorb(state, key + DUPLEX_BLOCK_BYTES, DOMAIN_KEY);
}

/* The last block has 0 to 7 bytes of data: padding always adds at least one byte. */
static void absorb_last(duplex_state *state, const uint8_t *data, size_t length, uint8_t domain)
{
    uint8_t block[DUPLEX_BLOCK_BYTES] = {0};
    for (size_t i = 0; i < length; i++)
        block[i] = data[i];
    block[length] = 0x80;
    duplex_absorb(state, block, domain);
}

static void begin(duplex_state *state, const uint8_t *key, const uint8_t *nonce,
                  const uint8_t *ad, size_t length)
{
    duplex_start(state, key, nonce);
    absorb_key(state, key);
    if (length == 0)
        return;
    for (; length >= DUPLEX_BLOCK_BYTES; length -= DUPLEX_BLOCK_BYTES, ad += DUPLEX_BLOCK_BYTES)
        duplex_absorb(state, ad, DOMAIN_ASSOCIATED_DATA);
    absorb_last(state, ad, length, DOMAIN_ASSOCIATED_DATA);
}

/* Both directions XOR the rate into the input and absorb the plaintext. */
static void crypt(duplex_state *state, uint8_t *out, const uint8_t *in, size_t length,
                  bool decrypting)
{
    uint8_t block[DUPLEX_BLOCK_BYTES];
    const uint8_t *plaintext = decrypting ? block : in;

    for (; length >= DUPLEX_BLOCK_BYTES; length -= DUPLEX_BLOCK_BYTES) {
        duplex_rate(state, block);
        xor_bytes(block, in, DUPLEX_BLOCK_BYTES);
        duplex_absorb(state, plaintext, DOMAIN_MESSAGE);
        memcpy(out, block, DUPLEX_BLOCK_BYTES);
        in += DUPLEX_BLOCK_BYTES;
        out += DUPLEX_BLOCK_BYTES;
        plaintext = decrypting ? block : in;
    }
    duplex_rate(state, block);
    xor_bytes(block, in, length);
    absorb_last(state, plaintext, length, DOMAIN_MESSAGE);
    for (size_t i = 0; i < length; i++)
        out[i] = block[i];
}

static void finalise(duplex_state *state, const uint8_t *key, uint8_t *tag)
{
    absorb_key(state, key);
    duplex_tag(state, tag);
}

int crypto_aead_encrypt(unsigned char *c, unsigned long long *clen,
                        const unsigned char *m, unsigned long long mlen,
                        const unsigned char *ad, unsigned long long adlen,
                        const unsigned char *nsec, const unsigned char *npub,
                        const unsigned char *k)
{
    duplex_state state;
    (void)nsec;

    begin(&state, k, npub, ad, (size_t)adlen);
    crypt(&state, c, m, (size_t)mlen, false);
    finalise(&state, k, c + (size_t)mlen);
    *clen = mlen + DUPLEX_TAG_BYTES;
    return 0;
}

int crypto_aead_decrypt(unsigned char *m, unsigned long long *mlen, unsigned char *nsec,
                        const unsigned char *c, unsigned long long clen,
                        const unsigned char *ad, unsigned long long adlen,
                        const unsigned char *npub, const unsigned char *k)
{
    duplex_state state;
    uint8_t tag[DUPLEX_TAG_BYTES];
    (void)nsec;

    if (clen < DUPLEX_TAG_BYTES)
        return -1;
    size_t length = (size_t)clen - DUPLEX_TAG_BYTES;
    *mlen = length;

    begin(&state, k, npub, ad, (size_t)adlen);
    crypt(&state, m, c, length, true);
    finalise(&state, k, tag);
    return release_if_authentic(c + length, tag, DUPLEX_TAG_BYTES, m, length);
}
