/* The ACE state is five 64-bit big-endian words, at these offsets. */
#ifndef ACE_H
#define ACE_H

#include <stdint.h>

enum { WORD_A = 0, WORD_B = 8, WORD_C = 16, WORD_D = 24, WORD_E = 32, ACE_STATE_BYTES = 40 };

/* The rate is the upper halves of A and C. */
static inline unsigned ace_rate_position(unsigned i)
{
    return i < 4 ? WORD_A + i : WORD_C + i - 4;
}

#endif
