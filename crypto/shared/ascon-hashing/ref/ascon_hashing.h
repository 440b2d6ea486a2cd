/* The steps that Ascon-Hash256, Ascon-XOF128 and Ascon-CXOF128 are made of (NIST SP 800-232). */
#ifndef ASCON_HASHING_H
#define ASCON_HASHING_H

#include <string.h>

#include "ascon.h"
#include "bytes.h"

#define BLOCK_BYTES 8
#define ROUNDS 12
#define PADDING 0x01

static inline void initialise(uint8_t state[ASCON_STATE_BYTES], const uint8_t *initial_value)
{
    /* As a loop, since GCC 12.2 for RISC-V with Zbs crashes on the XOF's value as one constant. */
    for (size_t i = 0; i < ASCON_STATE_BYTES; i++)
        state[i] = i < BLOCK_BYTES ? initial_value[i] : 0;
    ascon_permute(state, ROUNDS);
}

/* Pads the data. The permutation after its last block is left to the caller. */
static inline void absorb(uint8_t state[ASCON_STATE_BYTES], const uint8_t *data, size_t length)
{
    for (; length >= BLOCK_BYTES; length -= BLOCK_BYTES, data += BLOCK_BYTES) {
        xor_bytes(state, data, BLOCK_BYTES);
        ascon_permute(state, ROUNDS);
    }
    xor_bytes(state, data, length);
    state[length] ^= PADDING;
}

static inline void squeeze(uint8_t state[ASCON_STATE_BYTES], uint8_t *out, size_t length)
{
    for (; length >= BLOCK_BYTES; length -= BLOCK_BYTES, out += BLOCK_BYTES) {
        ascon_permute(state, ROUNDS);
        memcpy(out, state, BLOCK_BYTES);
    }
    if (length > 0) {
        ascon_permute(state, ROUNDS);
        memcpy(out, state, length);
    }
}

#endif
