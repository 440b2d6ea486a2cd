/* The key, and the key doubled once and twice. */
#define CRYPTO_CONTEXTBYTES 48
