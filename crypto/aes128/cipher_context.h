/* The eleven round keys. A mode names this size in its own context.h. */
#define CIPHER_CONTEXT_BYTES 176
