/* The handshake messages and flights that an end sends. */
#include <string.h>

#include "dtls.h"

enum { FATAL = 2 };

uint8_t *dtls_put_message_header(uint8_t *out, uint8_t type, uint8_t number, size_t length)
{
    memset(out, 0, DTLS_MESSAGE_HEADER_BYTES);
    out[0] = type;
    put_16(out + 2, length);
    out[5] = number;
    return put_16(out + 10, length);
}

static uint8_t *put_hello(const endpoint *end, uint8_t *out)
{
    /* The second suite says that the client knows secure renegotiation (RFC 5746). */
    static const uint8_t offer[] = {0, 4, DTLS_SUITE_FAMILY, DTLS_SUITE, 0x00, 0xFF, 1, 0};
    static const uint8_t choice[] = {DTLS_SUITE_FAMILY, DTLS_SUITE, 0};
    static const uint8_t renegotiation_info[] = {0, 5, 0xFF, 0x01, 0, 1, 0};

    *out++ = DTLS_MAJOR;
    *out++ = DTLS_1_2;
    out = put(out, end->randoms[end->role], DTLS_RANDOM_BYTES);
    *out++ = 0; /* no session ID */
    if (end->role == ENDPOINT_CLIENT)
        return put(put(out, end->cookie, 1u + end->cookie[0]), offer, sizeof offer);
    out = put(out, choice, sizeof choice);
    if (end->confirms_renegotiation_info)
        out = put(out, renegotiation_info, sizeof renegotiation_info);
    return out;
}

uint8_t *dtls_put_message(const endpoint *end, uint8_t *out, uint8_t type)
{
    uint8_t *body = out + DTLS_MESSAGE_HEADER_BYTES, *stop = body, number = end->hello_number;

    switch (type) {
    case DTLS_HELLO_VERIFY_REQUEST:
        *stop++ = DTLS_MAJOR;
        *stop++ = DTLS_1_0;
        stop = put(stop, end->cookie, 1u + end->cookie[0]);
        number = 0;
        break;
    case DTLS_SERVER_HELLO_DONE:
        number += 1;
        break;
    case DTLS_CLIENT_KEY_EXCHANGE:
        stop = put(put_16(body, end->identity[0]), end->identity + 1, end->identity[0]);
        number += 1;
        break;
    case DTLS_FINISHED:
        stop = put(body, end->own_verify_data, DTLS_VERIFY_BYTES);
        number += 2;
        break;
    default:
        stop = put_hello(end, body);
    }
    dtls_put_message_header(out, type, number, (size_t)(stop - body));
    return stop;
}

static uint8_t *put_record_of(endpoint *end, uint8_t *out, uint8_t type)
{
    uint8_t *stop = dtls_put_message(end, out + DTLS_HEADER_BYTES, type);
    if (type == DTLS_SERVER_HELLO)
        stop = dtls_put_message(end, stop, DTLS_SERVER_HELLO_DONE);
    return dtls_close_record(&end->records, DTLS_HANDSHAKE, out, stop);
}

static uint8_t *put_finish(endpoint *end, uint8_t *out)
{
    out[DTLS_HEADER_BYTES] = 1;
    out = dtls_close_record(&end->records, DTLS_CHANGE_CIPHER_SPEC, out,
                            out + DTLS_HEADER_BYTES + 1);
    uint8_t *stop = dtls_put_message(end, out + DTLS_PLAINTEXT_OFFSET, DTLS_FINISHED);
    return dtls_seal_record(&end->records, DTLS_HANDSHAKE, out, stop);
}

static uint8_t *put_flight(endpoint *end, uint8_t *out)
{
    switch (end->due) {
    case DTLS_FLIGHT_HELLO:
        return put_record_of(end, out, DTLS_CLIENT_HELLO);
    case DTLS_FLIGHT_COOKIE:
        return put_record_of(end, out, DTLS_HELLO_VERIFY_REQUEST);
    case DTLS_FLIGHT_SERVER_HELLO:
        return put_record_of(end, out, DTLS_SERVER_HELLO);
    case DTLS_FLIGHT_KEY_EXCHANGE:
        return put_finish(end, put_record_of(end, out, DTLS_CLIENT_KEY_EXCHANGE));
    case DTLS_FLIGHT_FINISHED:
        return put_finish(end, out);
    case DTLS_FATAL_ALERT: {
        bool is_protected = end->flight == DTLS_FLIGHT_KEY_EXCHANGE;
        uint8_t *body = out + (is_protected ? DTLS_PLAINTEXT_OFFSET : DTLS_HEADER_BYTES);
        body[0] = FATAL;
        body[1] = end->error;
        return is_protected ? dtls_seal_record(&end->records, DTLS_ALERT, out, body + 2)
                            : dtls_close_record(&end->records, DTLS_ALERT, out, body + 2);
    }
    case DTLS_COAP_ERROR: {
        uint8_t *body = out + DTLS_PLAINTEXT_OFFSET;
        uint8_t *stop = coap_put_answer(body, &end->exchange, end->error, NULL, 0);
        return dtls_seal_record(&end->records, DTLS_APPLICATION_DATA, out, stop);
    }
    default:
        return NULL;
    }
}

/* Every flight fits one datagram. */
int endpoint_next_frame(endpoint *end, uint8_t *frame)
{
    uint8_t *stop = put_flight(end, frame);
    end->due = DTLS_NOTHING;
    return stop ? (int)(stop - frame) : 0;
}
