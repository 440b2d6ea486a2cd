#include "api.h"
#include "featherbench.h"
#include "hmac.h"

void crypto_mac_setup(void *context, const uint8_t *key)
{
    hmac_setup(context, key, CRYPTO_KEYBYTES);
}

void crypto_mac(void *context, uint8_t *tag, const uint8_t *message, size_t length,
                const uint8_t *nonce)
{
    (void)nonce;
    hmac(context, tag, message, length);
}
