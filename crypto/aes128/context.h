/* The eleven round keys. */
#define CRYPTO_CONTEXTBYTES 176
