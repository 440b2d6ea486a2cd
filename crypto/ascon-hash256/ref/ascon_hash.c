/* Ascon-Hash256 (NIST SP 800-232). */
#include <string.h>

#include "api.h"
#include "ascon.h"
#include "bytes.h"
#include "featherbench.h"

#define BLOCK_BYTES 8
#define ROUNDS 12
#define PADDING 0x01

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen)
{
    uint8_t state[ASCON_STATE_BYTES] = {0x02, 0x00, 0xCC, 0x00, 0x01, 0x08, 0x00, 0x00};
    size_t length = (size_t)inlen;
    ascon_permute(state, ROUNDS);

    for (; length >= BLOCK_BYTES; length -= BLOCK_BYTES, in += BLOCK_BYTES) {
        xor_bytes(state, in, BLOCK_BYTES);
        ascon_permute(state, ROUNDS);
    }
    xor_bytes(state, in, length);
    state[length] ^= PADDING;

    for (unsigned i = 0; i < CRYPTO_BYTES; i += BLOCK_BYTES) {
        ascon_permute(state, ROUNDS);
        memcpy(out + i, state, BLOCK_BYTES);
    }
    return 0;
}
