/* The cipher's context, then the hash key. */
#define CRYPTO_CONTEXTBYTES 192
