#include "dtls_prf.h"

#include <string.h>

void dtls_prf(const hmac_key *secret, uint8_t *out, size_t length, const uint8_t *seed,
              size_t seed_length)
{
    uint8_t link[SHA_BYTES], block[SHA_BYTES];
    sha_state state;

    hmac(secret, link, seed, seed_length);
    for (;;) {
        hmac_start(&state, secret);
        sha_update(&state, link, SHA_BYTES);
        sha_update(&state, seed, seed_length);
        hmac_finish(&state, secret, block);
        memcpy(out, block, length < SHA_BYTES ? length : SHA_BYTES);
        if (length <= SHA_BYTES)
            return;
        out += SHA_BYTES;
        length -= SHA_BYTES;
        hmac(secret, link, link, SHA_BYTES);
    }
}
