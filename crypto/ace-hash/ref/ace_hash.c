/* ACE-H-256: a sponge on the ACE permutation. */
#include "ace.h"
#include "api.h"
#include "featherbench.h"

#define BLOCK_BYTES 8

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen)
{
    uint8_t state[ACE_STATE_BYTES] = {[WORD_B] = 0x80, 0x40, 0x40};
    unsigned position = 0;
    crypto_permutation(state);

    for (size_t i = 0; i < (size_t)inlen; i++) {
        state[ace_rate_position(position++)] ^= in[i];
        if (position == BLOCK_BYTES) {
            crypto_permutation(state);
            position = 0;
        }
    }
    state[ace_rate_position(position)] ^= 0x80;

    for (unsigned i = 0; i < CRYPTO_BYTES; i++) {
        if (i % BLOCK_BYTES == 0)
            crypto_permutation(state);
        out[i] = state[ace_rate_position(i % BLOCK_BYTES)];
    }
    return 0;
}
