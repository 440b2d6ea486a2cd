/* The words lie in the order A C B E D, so that key, nonce and tag are runs of bytes. */
#define STATE_BYTES 40
#define RATE_BYTES 8
#define RATE_GAP 4
#define PAD_BYTE 0x80

#define WORD_A 0
#define WORD_C 8
#define WORD_B 16
#define WORD_E 24
#define WORD_D 32
#define WORDS_IN_SPECIFIED_ORDER WORD_A, WORD_B, WORD_C, WORD_D, WORD_E

/* ACE-H has no tag, and leaves out the code for encryption. */
#include "api.h"
#ifdef CRYPTO_ABYTES
#define TAG_OFFSET 0
#endif
