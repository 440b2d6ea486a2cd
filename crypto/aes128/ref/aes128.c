/* AES-128 encryption, as in FIPS 197. */
#include "cipher_context.h"
#include "featherbench.h"
#include "rijndael.h"

enum { COLUMNS = 4, KEY_WORDS = 4, ROUNDS = 10 };

void crypto_cipher_setup(void *context, const uint8_t *key)
{
    rijndael_expand_key(context, CIPHER_CONTEXT_BYTES, key, KEY_WORDS);
}

void crypto_cipher_encrypt(const void *context, uint8_t *out, const uint8_t *in)
{
    rijndael_encrypt(context, out, in, COLUMNS, ROUNDS);
}
