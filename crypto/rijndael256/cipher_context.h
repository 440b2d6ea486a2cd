/* The fifteen round keys. */
#define CIPHER_CONTEXT_BYTES 480
