#include "cipher_context.h"

#define CRYPTO_CONTEXTBYTES CIPHER_CONTEXT_BYTES
