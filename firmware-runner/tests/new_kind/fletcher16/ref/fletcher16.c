#include <stddef.h>
#include <stdint.h>

/* Modulo 255, for values below 511. */
static uint8_t reduced(uint16_t value)
{
    return (uint8_t)(value + ((value + 1) >> 8));
}

void crypto_checksum(uint8_t *sum, uint8_t *parity, const uint8_t *message, size_t length)
{
    uint8_t low = 0, high = 0, odd = 0;
    for (size_t i = 0; i < length; i++) {
        low = reduced(low + message[i]);
        high = reduced(high + low);
        odd ^= message[i];
    }
    sum[0] = high;
    sum[1] = low;
    *parity = odd;
}
