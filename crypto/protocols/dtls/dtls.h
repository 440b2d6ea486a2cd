/* An end of DTLS 1.2 with TLS_PSK_WITH_AES_128_CCM_8. Its frames are datagrams; one that it
 * receives may be longer than ENDPOINT_MOST_FRAME_BYTES.
 *
 * Configuration: the PSK, the identity and the path of the server's resource, each after a length
 * byte. Records carry CoAP and have no associated data: the client's message is the path of a GET,
 * and the server's is the content of the answer. */
#ifndef DTLS_H
#define DTLS_H

#include "coap.h"
#include "dtls_prf.h"
#include "dtls_record.h"
#include "endpoint.h"

enum { DTLS_MOST_PSK_BYTES = 64, DTLS_MOST_IDENTITY_BYTES = 32, DTLS_MOST_COOKIE_BYTES = 64 };
enum { DTLS_RANDOM_BYTES = 32, DTLS_VERIFY_BYTES = 12, DTLS_MOST_REASSEMBLED_BYTES = 256 };
enum { DTLS_MESSAGE_HEADER_BYTES = 12, DTLS_SUITE = 0xA8, DTLS_SUITE_FAMILY = 0xC0 };

enum {
    DTLS_CLIENT_HELLO = 1,
    DTLS_SERVER_HELLO = 2,
    DTLS_HELLO_VERIFY_REQUEST = 3,
    DTLS_SERVER_KEY_EXCHANGE = 12,
    DTLS_SERVER_HELLO_DONE = 14,
    DTLS_CLIENT_KEY_EXCHANGE = 16,
    DTLS_FINISHED = 20
};

/* What an end has to send. */
enum {
    DTLS_NOTHING,
    DTLS_FLIGHT_HELLO,
    DTLS_FLIGHT_COOKIE,
    DTLS_FLIGHT_SERVER_HELLO,
    DTLS_FLIGHT_KEY_EXCHANGE,
    DTLS_FLIGHT_FINISHED,
    DTLS_FATAL_ALERT,
    DTLS_COAP_ERROR
};

/* No flight is stored: each is made again from these fields. Arrays of two are indexed by role,
 * and a field of varying size starts with its length. */
struct endpoint {
    uint8_t role, status;
    int8_t reason;
    uint8_t awaited;     /* the type of the peer's next message */
    uint8_t next_number; /* and its message_seq */
    uint8_t hello_number; /* the message_seq of the hellos that count: 1 after a cookie, else 0 */
    uint8_t flight, due, tries;
    uint8_t flight_answers; /* the message_seq whose repeat makes this end repeat its flight */
    uint8_t error;          /* an alert's description, or a CoAP code */
    bool saw_bad_tag, confirms_renegotiation_info, is_exchange_open;
    size_t reassembled_length, reassembled_total;
    coap_exchange exchange;
    uint8_t randoms[2][DTLS_RANDOM_BYTES], own_verify_data[DTLS_VERIFY_BYTES];
    uint8_t psk[1 + DTLS_MOST_PSK_BYTES], identity[1 + DTLS_MOST_IDENTITY_BYTES];
    uint8_t cookie[1 + DTLS_MOST_COOKIE_BYTES], path[1 + COAP_MOST_PATH_BYTES];
    dtls_record_layer records;
    uint8_t write_keys[2][DTLS_KEY_BYTES];
    hmac_key master;
    sha_state transcript;
    uint8_t reassembled[DTLS_MOST_REASSEMBLED_BYTES];
};

/* dtls_messages.c. Each writes a whole message with its header and returns its end. */
uint8_t *dtls_put_message_header(uint8_t *out, uint8_t type, uint8_t number, size_t length);
uint8_t *dtls_put_message(const endpoint *end, uint8_t *out, uint8_t type);

/* dtls_handshake.c. The second takes the peer's next message, or returns why not. */
int dtls_fail(endpoint *end, int reason);
int dtls_take_message(endpoint *end, uint8_t type, reader body, uint32_t record_sequence);
void dtls_begin_flight(endpoint *end, uint8_t flight, uint8_t awaited);

#endif
