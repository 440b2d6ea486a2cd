/* Noekeon's key, the first hash key, and four multiples of the hash key in use. */
#define MAC611_EXPANDED_KEY_BYTES 64
#define CRYPTO_CONTEXTBYTES 88
