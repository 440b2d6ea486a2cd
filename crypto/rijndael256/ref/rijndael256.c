/* Rijndael with a block and a key of 256 bits. */
#include "cipher_context.h"
#include "featherbench.h"
#include "rijndael.h"

enum { COLUMNS = 8, KEY_WORDS = 8, ROUNDS = 14 };

void crypto_cipher_setup(void *context, const uint8_t *key)
{
    rijndael_expand_key(context, CIPHER_CONTEXT_BYTES, key, KEY_WORDS);
}

void crypto_cipher_encrypt(const void *context, uint8_t *out, const uint8_t *in)
{
    rijndael_encrypt(context, out, in, COLUMNS, ROUNDS);
}
