/* The cipher's context, then GHASH's tables. */
#define CRYPTO_CONTEXTBYTES 1200
