/* One end of a handshake. Every protocol implements these functions, with no I/O and no heap.
 *
 * Time and randomness are inputs. After endpoint_start, endpoint_receive or endpoint_timeout the
 * caller takes frames with endpoint_next_frame until there is none. If the end gave a frame, or
 * timed out, the caller then sets its timer to endpoint_patience. Buffers may lie at any address
 * and do not overlap. */
#ifndef ENDPOINT_H
#define ENDPOINT_H

#include <stddef.h>
#include <stdint.h>

#define ENDPOINT_MOST_FRAME_BYTES 256 /* of a frame, a record, or a configuration */
#define ENDPOINT_MOST_KEY_BYTES 64
#define ENDPOINT_RANDOM_BYTES 64 /* fresh for every call that takes them */

enum { ENDPOINT_CLIENT = 0, ENDPOINT_SERVER = 1 }; /* the station; the access point */

enum { ENDPOINT_RUNNING = 0, ENDPOINT_ESTABLISHED = 1, ENDPOINT_FAILED = 2 };

/* Why a call was refused or an end has failed. A refused frame changes no key. */
enum {
    ENDPOINT_OK = 0,
    ENDPOINT_MALFORMED = -1,
    ENDPOINT_UNEXPECTED = -2, /* well formed, but not for this state or this session */
    ENDPOINT_REPLAYED = -3,   /* a repeated message may still be answered */
    ENDPOINT_NOT_AUTHENTIC = -4,
    ENDPOINT_NO_ANSWER = -5, /* every try has timed out */
    ENDPOINT_BAD_CONFIGURATION = -6,
    ENDPOINT_NO_KEY = -7,
    ENDPOINT_EXHAUSTED = -8, /* no counter value is left */
    ENDPOINT_PEER_REFUSED = -9,
    ENDPOINT_TOO_LONG = -10
};

/* The caller provides endpoint_bytes() of any content, aligned to 8 bytes. */
typedef struct endpoint endpoint;
int endpoint_bytes(void);

/* The configuration's layout is the protocol's own. These three return ENDPOINT_OK or a reason. */
int endpoint_start(endpoint *end, int role, const uint8_t *configuration, size_t length,
                   const uint8_t *random);
int endpoint_receive(endpoint *end, const uint8_t *frame, size_t length, const uint8_t *random);
int endpoint_timeout(endpoint *end);

/* Writes the next frame of the flight and returns its length, or returns 0. */
int endpoint_next_frame(endpoint *end, uint8_t *frame);

/* How long to wait, in units of the link's time-out; 0 stops the timer. */
int endpoint_patience(const endpoint *end);

int endpoint_status(const endpoint *end);
int endpoint_reason(const endpoint *end); /* ENDPOINT_OK unless it has failed */

/* The rest return a length, or a reason. Established ends have the same traffic key. */
int endpoint_traffic_key(const endpoint *end, uint8_t *key);

/* The record carries the associated data, whose length both ends know beforehand. */
int endpoint_protect(endpoint *end, uint8_t *record, const uint8_t *message, size_t length,
                     const uint8_t *ad, size_t ad_length);

/* `message` has room for ENDPOINT_MOST_FRAME_BYTES. */
int endpoint_open(endpoint *end, uint8_t *message, const uint8_t *record, size_t length,
                  size_t ad_length);

#endif
