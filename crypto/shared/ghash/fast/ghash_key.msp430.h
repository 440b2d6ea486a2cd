/* A table of 16 products for each nibble of a 16-bit word. */
#define GHASH_KEY_BYTES 1024
