/* The words lie in the order X1 X3 X0 X2, so that key, nonce and tag are runs of bytes. */
#define STATE_BYTES 32
#define RATE_BYTES 8
#define RATE_GAP 4
#define PAD_BYTE 0x80
#define TAG_OFFSET 0

#define WORD_X1 0
#define WORD_X3 8
#define WORD_X0 16
#define WORD_X2 24
#define WORDS_IN_SPECIFIED_ORDER WORD_X0, WORD_X1, WORD_X2, WORD_X3
