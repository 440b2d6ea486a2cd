/* Protection of IEEE 802.11 data and management frames, over a keyed AEAD: CCMP with aes128-ccm,
 * GCMP with aes128-gcm, HD-CCMP with hd-ccm. Frames have no FCS here. */
#ifndef WIFI_FRAME_H
#define WIFI_FRAME_H

#include <stddef.h>
#include <stdint.h>

#include "api.h"
#include "context.h"

enum {
    WIFI_NUMBER_BYTES = 6,
    WIFI_SECURITY_HEADER_BYTES = 8,
    WIFI_OVERHEAD_BYTES = WIFI_SECURITY_HEADER_BYTES + CRYPTO_ABYTES,
    WIFI_LONGEST_FRAME_BYTES = 11454,
    WIFI_REPLAY_COUNTERS = 17 /* one for each TID, and one for management frames */
};

enum wifi_refusal {
    WIFI_MALFORMED = -1,
    WIFI_OTHER_KEY = -2,
    WIFI_REPLAYED = -3,
    WIFI_FORGED = -4,
    WIFI_NUMBERS_USED_UP = -5
};

/* One key, for sending and for receiving from one transmitter. Packet numbers are big-endian. */
typedef struct {
    uint64_t context[CRYPTO_CONTEXTBYTES / 8];
    uint8_t last_sent[WIFI_NUMBER_BYTES];
    uint8_t last_accepted[WIFI_REPLAY_COUNTERS][WIFI_NUMBER_BYTES];
    uint8_t id;
} wifi_key;

/* Sending and receiving both go on after `last_number`: a group key's RSC, or NULL for 0. */
void wifi_install_key(wifi_key *key, const uint8_t *temporal_key, uint8_t id,
                      const uint8_t *last_number);

/* Both return the new length or a refusal. `out` may not overlap `frame`.
 * Protecting adds WIFI_OVERHEAD_BYTES. A refusal leaves no plaintext and moves no counter. */
int wifi_protect(wifi_key *key, uint8_t *out, const uint8_t *frame, size_t length);
int wifi_unprotect(wifi_key *key, uint8_t *out, const uint8_t *frame, size_t length);

#endif
