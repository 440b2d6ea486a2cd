/* The key alone: round keys are made on the fly. */
#define CIPHER_CONTEXT_BYTES 16
