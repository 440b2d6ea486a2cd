/* Noekeon's key, the first hash key, and 8 x 256 multiples of the hash key in use. */
#define MAC611_EXPANDED_KEY_BYTES 16384
#define CRYPTO_CONTEXTBYTES 16408
