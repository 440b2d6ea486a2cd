/* The cipher's context, then r in five limbs. */
#define CRYPTO_CONTEXTBYTES 40
