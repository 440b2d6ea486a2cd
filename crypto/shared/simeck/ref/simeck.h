/* The two operations on 64-bit big-endian words that ACE and sLiSCP-light are made of. */
#ifndef SIMECK_H
#define SIMECK_H

#include <stdint.h>

/* Eight Simeck rounds; bit j of `constant` belongs to round j. */
void simeck_box(uint8_t word[8], uint8_t constant);

/* target ^= source ^ FFFFFFFFFFFFFF00 ^ constant */
void simeck_mix(uint8_t target[8], const uint8_t source[8], uint8_t constant);

#endif
