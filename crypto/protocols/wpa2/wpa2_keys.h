/* The key derivations of WPA2-PSK, on HMAC-SHA1. */
#ifndef WPA2_KEYS_H
#define WPA2_KEYS_H

#include "hmac.h"

enum { WPA2_PMK_BYTES = 32 };

/* PBKDF2; the standard takes 4,096 iterations. It is run once a network, not by an endpoint. */
void wpa2_pmk(uint8_t *pmk, const uint8_t *passphrase, size_t passphrase_length,
              const uint8_t *ssid, size_t ssid_length, size_t iterations);

/* `seed` is the label, a zero byte and the data. */
void wpa2_prf(const hmac_key *key, uint8_t *out, size_t length, const uint8_t *seed,
              size_t seed_length);

#endif
