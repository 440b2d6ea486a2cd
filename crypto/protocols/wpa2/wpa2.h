/* An end of the WPA2-PSK 4-way handshake. Its frames are EAPOL-Key frames.
 *
 * Configuration: PMK(32), the access point's address(6), the station's(6), then the RSN element of
 * the beacon and that of the association request, each after a length byte.
 * A record is a protected 802.11 data frame, and its associated data is the MAC header. */
#ifndef WPA2_H
#define WPA2_H

#include <stdbool.h>

#include "endpoint.h"
#include "wifi_frame.h"
#include "wpa2_keys.h"

enum { WPA2_ADDRESS_BYTES = 6, WPA2_NONCE_BYTES = 32, WPA2_KEY_BYTES = 16 };
enum { WPA2_COUNTER_BYTES = 8, WPA2_MOST_RSN_BYTES = 48, WPA2_GTK_ELEMENT_BYTES = 24 };

/* Arrays of two are indexed by role. */
struct endpoint {
    uint8_t role, status;
    uint8_t awaited, due; /* message numbers; 0 for none */
    uint8_t tries;
    int8_t reason;
    bool has_ptk, has_group_key, saw_bad_mic;
    /* The access point's last; at the station, the one to answer with and the last verified. */
    uint8_t counter[WPA2_COUNTER_BYTES], verified_counter[WPA2_COUNTER_BYTES];
    uint8_t addresses[2][WPA2_ADDRESS_BYTES], nonces[2][WPA2_NONCE_BYTES];
    uint8_t rsn[2][1 + WPA2_MOST_RSN_BYTES];
    uint8_t pmk[WPA2_PMK_BYTES], kek[WPA2_KEY_BYTES], tk[WPA2_KEY_BYTES], gtk[WPA2_KEY_BYTES];
    hmac_key kck;
    wifi_key pairwise, group;
};

#endif
