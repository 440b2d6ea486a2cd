/* Noekeon's key, the first hash key, and two multiples of the hash key in use. */
#define MAC611_EXPANDED_KEY_BYTES 16
#define CRYPTO_CONTEXTBYTES 40
