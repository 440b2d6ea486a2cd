/* What the tuned sponge modes of ACE, SPIX, WAGE and Ascon share on the AVR and the MSP430.
 *
 * The state lives in memory in a layout of the permutation's choice, except that it starts with
 * the rate as plain bytes in data order. So one routine, sponge_stream, moves data through any
 * of them. Each scheme supplies sponge_permute and a sponge_shape.h that defines:
 *
 *   STATE_BYTES
 *   RATE_BYTES
 *   RATE_GAP     bytes of capacity between the two halves of the rate
 *   PAD_BYTE
 *   TAG_OFFSET   where an AEAD leaves its tag in the state
 */
#ifndef SPONGE_H
#define SPONGE_H

#include "sponge_shape.h"
#include "sponge_tuning.h"

#define KEY_BYTES 16
#define NONCE_BYTES 16
#define TAG_BYTES 16
#define DIGEST_BYTES 32

#define RATE_OFFSET(index) ((index) + (index) / (RATE_BYTES / 2) * RATE_GAP)

/* The flags of sponge_stream and sponge_permute; none depends on a secret. The lowest two bits
 * are the domain: SPIX and Ascon run their shorter permutation unless it is zero. */
#define DOMAIN_MASK 3
#define DOMAIN_ASSOCIATED_DATA 1
#define DOMAIN_MESSAGE 2
#define OUTPUT_BIT 2  /* write rate XOR input */
#define DECRYPT_BIT 3 /* the input replaces the rate */
#define PAD_BIT 4     /* pad the last block */
#define CLOSE_BIT 5   /* permute after the last block too */

#define OUTPUT (1 << OUTPUT_BIT)
#define DECRYPT (1 << DECRYPT_BIT)
#define PAD (1 << PAD_BIT)
#define CLOSE (1 << CLOSE_BIT)

#endif
