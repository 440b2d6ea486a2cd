#include "cipher_context.h"
#include "ghash_key.h"

#define CRYPTO_CONTEXTBYTES (CIPHER_CONTEXT_BYTES + GHASH_KEY_BYTES)
