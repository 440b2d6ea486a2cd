/* The key as four words: direct-key mode has no schedule. */
#define CRYPTO_CONTEXTBYTES 16
