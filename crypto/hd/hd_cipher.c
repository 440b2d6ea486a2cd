/* HD has names of its own, since hd-ccm links it beside AES. */
#include "featherbench.h"
#include "hd.h"

void crypto_cipher_setup(void *context, const uint8_t *key)
{
    hd_setup(context, key);
}

void crypto_cipher_encrypt(const void *context, uint8_t *out, const uint8_t *in)
{
    hd_encrypt(context, out, in);
}
