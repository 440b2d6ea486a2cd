/* The cipher's context, then the three tiles of r. */
#define CRYPTO_CONTEXTBYTES 288
