/* Counter mode over a 128-bit cipher, as CCM and GCM use it. */
#ifndef COUNTER_MODE_H
#define COUNTER_MODE_H

#include <stddef.h>
#include <stdint.h>

/* XORs the keystream of `counter`, and of those after it, into `in`. The counter is left at the
 * next block; its big-endian count must not outgrow its field. */
void counter_mode(const void *cipher, uint8_t counter[16], uint8_t *out, const uint8_t *in,
                  size_t length);

static inline void next_counter(uint8_t counter[16])
{
    for (uint8_t *digit = counter + 15; ++*digit == 0 && digit > counter;)
        digit--;
}

#endif
