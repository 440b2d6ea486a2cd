/* Ascon-Hash256 around the ARMv6-M permutation. */
#include "ascon_words.h"
#include "bytes.h"
#include "featherbench.h"

#define BLOCK_BYTES 8
#define DIGEST_BYTES 32

/* The initial value after its permutation. */
static const uint32_t start[10] = {
    0xe934d681, 0x9b1e5494, 0x333751d2, 0x4bc3a01e, 0x6b34b81a,
    0xae65396c, 0xd56a4db3, 0x3c7fd4a4, 0x06c5976d, 0x1a5c4649,
};

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen)
{
    ascon_state state;
    size_t length = (size_t)inlen;

    UNROLLED for (size_t i = 0; i < 10; i++)
        state.halves[i] = start[i];

    for (; length >= BLOCK_BYTES; length -= BLOCK_BYTES, in += BLOCK_BYTES) {
        uint32_t block[2];
        load_halves(block, in, 2);
        xor_halves(state.halves, block, 2);
        ascon_permute_12(&state);
    }
    xor_bytes(state.bytes, in, length);
    state.bytes[length] ^= 0x01;

    for (size_t done = 0; done < DIGEST_BYTES; done += BLOCK_BYTES) {
        ascon_permute_12(&state);
        store_halves(out + done, state.halves, 2);
    }
    return 0;
}
