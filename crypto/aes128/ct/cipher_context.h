/* The eleven round keys, as eight slices each. */
#define CIPHER_CONTEXT_BYTES 352
