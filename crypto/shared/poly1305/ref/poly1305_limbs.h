/* Five limbs of 26 bits; the key has a sixth word only to fill the context to 8 bytes. */
#define POLY1305_KEY_WORDS 6
#define POLY1305_STATE_LIMBS 5
