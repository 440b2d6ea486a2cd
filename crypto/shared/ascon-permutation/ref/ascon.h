/* The Ascon state of NIST SP 800-232: five 64-bit little-endian words, as 40 bytes. */
#ifndef ASCON_H
#define ASCON_H

#include <stdint.h>

enum { X0 = 0, X1 = 8, X2 = 16, X3 = 24, X4 = 32, ASCON_STATE_BYTES = 40 };

/* The last `rounds` of the twelve rounds. */
void ascon_permute(uint8_t state[ASCON_STATE_BYTES], unsigned rounds);

#endif
