/* The size in context.h, for a mode, whose own context.h takes that file's place. */
#define CIPHER_CONTEXT_BYTES 16
