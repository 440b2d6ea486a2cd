/* The High Diffusion cipher of Mathur and Subbalakshmi, as we completed it.
 * It is BROKEN (see the manual): it is here to be measured, never to protect data. */
#ifndef HD_H
#define HD_H

#include <stdint.h>

#define HD_CONTEXT_BYTES 224
#define HD_OUTPUT_BYTES 36

void hd_setup(void *context, const uint8_t key[36]);
void hd_encrypt(const void *context, uint8_t out[HD_OUTPUT_BYTES], const uint8_t in[16]);

#endif
