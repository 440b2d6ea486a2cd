/* H itself. */
#define GHASH_KEY_BYTES 16
