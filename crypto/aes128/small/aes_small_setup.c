#include <string.h>

#include "cipher_context.h"
#include "featherbench.h"

void crypto_cipher_setup(void *context, const uint8_t *key)
{
    memcpy(context, key, CIPHER_CONTEXT_BYTES);
}
