/* The PRF of TLS 1.2 (RFC 5246, section 5), on HMAC-SHA256. */
#ifndef DTLS_PRF_H
#define DTLS_PRF_H

#include "hmac.h"

/* `seed` starts with the label. */
void dtls_prf(const hmac_key *secret, uint8_t *out, size_t length, const uint8_t *seed,
              size_t seed_length);

#endif
