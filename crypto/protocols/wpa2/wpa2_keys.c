#include "wpa2_keys.h"

#include <string.h>

#include "bytes.h"

void wpa2_pmk(uint8_t *pmk, const uint8_t *passphrase, size_t passphrase_length,
              const uint8_t *ssid, size_t ssid_length, size_t iterations)
{
    hmac_key key;
    sha_state state;
    uint8_t link[SHA_BYTES];

    hmac_setup(&key, passphrase, passphrase_length);
    for (uint8_t part = 1; part <= 2; part++, pmk += SHA_BYTES) {
        const uint8_t number[4] = {0, 0, 0, part};
        size_t length = part == 1 ? SHA_BYTES : WPA2_PMK_BYTES - SHA_BYTES;

        hmac_start(&state, &key);
        sha_update(&state, ssid, ssid_length);
        sha_update(&state, number, sizeof number);
        hmac_finish(&state, &key, link);
        memcpy(pmk, link, length);
        for (size_t i = 1; i < iterations; i++) {
            hmac(&key, link, link, SHA_BYTES);
            xor_bytes(pmk, link, length);
        }
    }
}

void wpa2_prf(const hmac_key *key, uint8_t *out, size_t length, const uint8_t *seed,
              size_t seed_length)
{
    sha_state seeded, state;
    uint8_t block[SHA_BYTES];

    /* Only the last byte differs between blocks, so the seed is hashed once. */
    hmac_start(&seeded, key);
    sha_update(&seeded, seed, seed_length);
    for (uint8_t number = 0; length; number++) {
        size_t used = length < SHA_BYTES ? length : SHA_BYTES;
        state = seeded;
        sha_update(&state, &number, 1);
        hmac_finish(&state, key, block);
        memcpy(out, block, used);
        out += used;
        length -= used;
    }
}
