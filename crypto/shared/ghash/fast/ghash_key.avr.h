/* A table of 16 products for each nibble of a byte. */
#define GHASH_KEY_BYTES 512
