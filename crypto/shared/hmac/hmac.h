/* HMAC (FIPS 198-1) over the hash of sha.h. */
#ifndef HMAC_H
#define HMAC_H

#include "sha.h"

/* The chaining values after the two padded keys, which saves two compressions a message. */
typedef struct {
    uint32_t inner[SHA_WORDS], outer[SHA_WORDS];
} hmac_key;

void hmac_setup(hmac_key *key, const uint8_t *secret, size_t length);

/* The message goes to sha_update between these two. */
void hmac_start(sha_state *state, const hmac_key *key);
void hmac_finish(sha_state *state, const hmac_key *key, uint8_t tag[SHA_BYTES]);

void hmac(const hmac_key *key, uint8_t tag[SHA_BYTES], const uint8_t *message, size_t length);

#endif
