#include "cipher_context.h"
#include "hd.h"

#define CRYPTO_CONTEXTBYTES (CIPHER_CONTEXT_BYTES + HD_CONTEXT_BYTES)
