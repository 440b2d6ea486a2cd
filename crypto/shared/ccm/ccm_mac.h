/* What AES-CCM and HD-CCM share of RFC 3610: the formatting and the CBC-MAC. The nonce and tag
 * have the sizes of api.h: 7 to 13 bytes, and an even 4 to 16. */
#ifndef CCM_MAC_H
#define CCM_MAC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "api.h"

#define CCM_BLOCK_BYTES 16
#define CCM_LENGTH_BYTES (15 - CRYPTO_NPUBBYTES)

typedef union {
    uint32_t words[4]; /* for alignment */
    uint8_t bytes[CCM_BLOCK_BYTES];
} ccm_block;

static inline bool ccm_can_encode(size_t length)
{
    return CCM_LENGTH_BYTES > 2 || length == (uint16_t)length;
}

/* Counter block 0. */
void ccm_first_counter(ccm_block *counter, const uint8_t *nonce);

/* The tag before it is enciphered, in the first bytes of `mac`. */
void ccm_mac(const void *cipher, ccm_block *mac, const uint8_t *plaintext, size_t length,
             const uint8_t *ad, size_t ad_length, const uint8_t *nonce);

#endif
