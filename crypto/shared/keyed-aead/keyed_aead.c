/* The NIST LWC interface over a keyed one: each call sets the key up anew. */
#include "keyed_aead.h"

#include "api.h"
#include "context.h"
#include "featherbench.h"

int crypto_aead_encrypt(unsigned char *c, unsigned long long *clen,
                        const unsigned char *m, unsigned long long mlen,
                        const unsigned char *ad, unsigned long long adlen,
                        const unsigned char *nsec, const unsigned char *npub,
                        const unsigned char *k)
{
    uint64_t context[CRYPTO_CONTEXTBYTES / 8];
    (void)nsec;

    *clen = (size_t)mlen + CRYPTO_ABYTES;
    crypto_aead_setup(context, k);
    return crypto_aead_seal(context, c, m, (size_t)mlen, ad, (size_t)adlen, npub);
}

int crypto_aead_decrypt(unsigned char *m, unsigned long long *mlen, unsigned char *nsec,
                        const unsigned char *c, unsigned long long clen,
                        const unsigned char *ad, unsigned long long adlen,
                        const unsigned char *npub, const unsigned char *k)
{
    uint64_t context[CRYPTO_CONTEXTBYTES / 8];
    size_t length = (size_t)clen - CRYPTO_ABYTES;
    (void)nsec;

    if ((size_t)clen < CRYPTO_ABYTES)
        return -1;
    *mlen = length;
    crypto_aead_setup(context, k);
    return crypto_aead_open(context, m, c, length, ad, (size_t)adlen, npub);
}
