/* Ten limbs of 13 bits, and three tiles of nine words. The key's last word only fills the context
 * to 8 bytes. */
#define POLY1305_KEY_WORDS 28
#define POLY1305_STATE_LIMBS 10
