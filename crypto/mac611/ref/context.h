/* Noekeon's key and the first hash key. */
#define CRYPTO_CONTEXTBYTES 24
