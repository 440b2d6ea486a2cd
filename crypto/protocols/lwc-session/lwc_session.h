/* What the 4-way and the 6-way handshake share. They are benchmark workloads, not protocols to
 * deploy.
 *
 * Configuration: the PMK, the suite's name in 16 bytes, the server's address, the client's, and the
 * replay counter that the server sends, which is also the lowest that the client takes. */
#ifndef LWC_SESSION_H
#define LWC_SESSION_H

#include <stdbool.h>

#include "endpoint.h"
#include "lwc_keys.h"

#define LWC_FRAME_BYTES 96
#define LWC_FIELD_BYTES 16 /* a nonce, a cookie, the suite, or the replay counter as it is sent */
#define LWC_ADDRESS_BYTES 6
#define LWC_MOST_RETRIES 12 /* in one handshake */

typedef struct {
    uint8_t pmk[LWC_KEY_BYTES];
    uint8_t suite[LWC_FIELD_BYTES];
    uint8_t server_address[LWC_ADDRESS_BYTES];
    uint8_t client_address[LWC_ADDRESS_BYTES];
    uint8_t first_counter[LWC_COUNTER_BYTES];
} lwc_configuration;

struct endpoint {
    uint8_t role, status, awaited; /* the number of the message that is due */
    int8_t reason;
    uint8_t retries;
    bool has_frame;
    bool leads; /* only the end that opens the handshake has a timer; the other answers */
    uint8_t next_sent[LWC_COUNTER_BYTES], lowest_accepted[LWC_COUNTER_BYTES];
    lwc_configuration given;
    uint8_t counter[LWC_COUNTER_BYTES];
    uint8_t shares[2 * LWC_SHARE_BYTES];
    uint8_t ptk[LWC_PTK_BYTES];
    uint8_t frame[LWC_FRAME_BYTES]; /* the last one sent */
#if __has_include("lwc_cookie.h")
#include "lwc_cookie.h"
#endif
};

#define SERVER_SHARE(end) ((end)->shares)
#define CLIENT_SHARE(end) ((end)->shares + LWC_SHARE_BYTES)

int lwc_configure(endpoint *end, int role, const uint8_t *configuration, size_t length);

/* For public bytes only: these take a time that depends on them. */
bool lwc_same(const uint8_t *first, const uint8_t *second, size_t length);
bool lwc_is_zero(const uint8_t *bytes, size_t length);
bool lwc_ends_after(const uint8_t *frame, size_t used);

void lwc_add(uint8_t *counter, uint8_t amount);
bool lwc_counter_in_range(const uint8_t *counter);
int lwc_judge_counter(const endpoint *end, const uint8_t *field);

/* Queues a frame of zeros, for the caller to fill. */
uint8_t *lwc_new_frame(endpoint *end);

/* Queues the last frame again, in answer to a repeated message. */
int lwc_repeat(endpoint *end);

/* Counts one more try; false if none was left, and the end has failed. */
bool lwc_may_retry(endpoint *end);

/* The first two MICs cover `covered` bytes of the other side's share; the last, the suite. */
void lwc_make_mic(const endpoint *end, uint8_t *mic, uint8_t which, size_t covered);
bool lwc_mic_holds(const endpoint *end, const uint8_t *mic, uint8_t which, size_t covered);

#endif
