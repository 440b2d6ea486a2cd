/* The Ascon permutation (Dobraunig, Eichlseder, Mendel and Schläffer). */
#include "ascon.h"

#include "featherbench.h"

#define ROUNDS 12

static uint64_t rotate_right(uint64_t word, unsigned count)
{
    return word >> count | word << (64 - count);
}

static void substitute(uint64_t x[5])
{
    x[0] ^= x[4];
    x[2] ^= x[1];
    x[4] ^= x[3];
    uint64_t t0 = x[0] ^ (~x[1] & x[2]);
    uint64_t t1 = x[1] ^ (~x[2] & x[3]);
    uint64_t t2 = x[2] ^ (~x[3] & x[4]);
    uint64_t t3 = x[3] ^ (~x[4] & x[0]);
    uint64_t t4 = x[4] ^ (~x[0] & x[1]);
    x[0] = t0 ^ t4;
    x[1] = t1 ^ t0;
    x[2] = ~t2;
    x[3] = t3 ^ t2;
    x[4] = t4;
}

static void diffuse(uint64_t x[5])
{
    x[0] ^= rotate_right(x[0], 19) ^ rotate_right(x[0], 28);
    x[1] ^= rotate_right(x[1], 61) ^ rotate_right(x[1], 39);
    x[2] ^= rotate_right(x[2], 1) ^ rotate_right(x[2], 6);
    x[3] ^= rotate_right(x[3], 10) ^ rotate_right(x[3], 17);
    x[4] ^= rotate_right(x[4], 7) ^ rotate_right(x[4], 41);
}

static void run_rounds(uint8_t *state, unsigned first, unsigned end)
{
    uint64_t x[5] = {0};

    for (unsigned i = ASCON_STATE_BYTES; i-- > 0;)
        x[i / 8] = x[i / 8] << 8 | state[i];
    for (unsigned i = first; i < end; i++) {
        x[2] ^= 16 * (15 - i) + i;
        substitute(x);
        diffuse(x);
    }
    for (unsigned i = 0; i < ASCON_STATE_BYTES; i++) {
        state[i] = (uint8_t)x[i / 8];
        x[i / 8] >>= 8;
    }
}

void ascon_permute(uint8_t state[ASCON_STATE_BYTES], unsigned rounds)
{
    run_rounds(state, ROUNDS - rounds, ROUNDS);
}

void crypto_permutation_steps(uint8_t *state, size_t count)
{
    run_rounds(state, 0, (unsigned)count);
}

void crypto_permutation(uint8_t *state)
{
    run_rounds(state, 0, ROUNDS);
}
