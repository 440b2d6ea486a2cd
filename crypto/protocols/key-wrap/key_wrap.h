/* AES-128 key wrap (RFC 3394), in place: the first 8 bytes are the integrity value and the key
 * data follows. `length` counts both; it is a multiple of 8, from 24 to 256. */
#ifndef KEY_WRAP_H
#define KEY_WRAP_H

#include <stddef.h>
#include <stdint.h>

enum { KEY_WRAP_PIECE_BYTES = 8 };

void key_wrap(const uint8_t *kek, uint8_t *data, size_t length);

/* Returns 0, or -1 with the key data zeroed. */
int key_unwrap(const uint8_t *kek, uint8_t *data, size_t length);

#endif
