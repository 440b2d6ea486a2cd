/* Yi, Gong and Mandal's CoAP handshake, in the six flights of DTLS. The client retransmits.
 *
 *   1  client: ClientHello               4  server: ServerHello, replay counter
 *   2  server: cookie                    5  client: MIC_A
 *   3  client: ClientHello, cookie       6  server: MIC_S, MIC_all
 *
 * A hello is a nonce, the session ID and fixed bytes; it is its sender's share of the KDF. */
#include <string.h>

#include "lwc_session.h"

#define NONCE LWC_FIELD_BYTES
#define COOKIE LWC_FIELD_BYTES
#define HELLO LWC_SHARE_BYTES
#define FIXED_AT 24
#define COUNTER_AT (HELLO + LWC_FIELD_BYTES - LWC_COUNTER_BYTES)
#define COUNTER_STRIDE 3

/* Version FE FD, suite FF 00, no compression. */
static bool is_hello(const uint8_t *frame)
{
    const uint8_t *fixed = frame + FIXED_AT;
    return fixed[0] == 0xFE && fixed[1] == 0xFD && fixed[2] == 0xFF && lwc_is_zero(fixed + 3, 5);
}

static void send_first(endpoint *end, const uint8_t *random)
{
    uint8_t *hello = memcpy(lwc_new_frame(end), random, FIXED_AT);
    hello[FIXED_AT] = 0xFE;
    hello[FIXED_AT + 1] = 0xFD;
    hello[FIXED_AT + 2] = 0xFF;
    memcpy(CLIENT_SHARE(end), hello, HELLO);
    end->awaited = 2;
}

static void send_fourth(endpoint *end)
{
    uint8_t *frame = memcpy(lwc_new_frame(end), SERVER_SHARE(end), HELLO);
    memcpy(frame + COUNTER_AT, end->counter, LWC_COUNTER_BYTES);
}

int endpoint_start(endpoint *end, int role, const uint8_t *configuration, size_t length,
                   const uint8_t *random)
{
    if (lwc_configure(end, role, configuration, length) != ENDPOINT_OK)
        return end->reason;
    end->leads = role == ENDPOINT_CLIENT;
    end->awaited = 1;
    if (end->leads)
        send_first(end, random);
    return ENDPOINT_OK;
}

/* This leaves a handshake in progress as it is: only a hello with its cookie replaces one. */
static int take_first(endpoint *end, const uint8_t *frame, const uint8_t *random)
{
    bool is_repeated = lwc_same(frame, end->offered_hello, HELLO);
    if (!is_repeated) {
        memcpy(end->offered_hello, frame, HELLO);
        memcpy(end->cookie, random + NONCE, COOKIE);
    }
    memcpy(lwc_new_frame(end), end->cookie, COOKIE);
    return is_repeated ? ENDPOINT_REPLAYED : ENDPOINT_OK;
}

static int take_second(endpoint *end, const uint8_t *frame)
{
    if (!lwc_ends_after(frame, COOKIE))
        return ENDPOINT_MALFORMED;
    if (end->awaited == 4 && !lwc_may_retry(end))
        return end->reason;
    memcpy(end->cookie, frame, COOKIE);
    uint8_t *answer = memcpy(lwc_new_frame(end), CLIENT_SHARE(end), HELLO);
    memcpy(answer + HELLO, frame, COOKIE);
    end->awaited = 4;
    return ENDPOINT_OK;
}

static int take_third(endpoint *end, const uint8_t *frame, const uint8_t *random)
{
    if (end->awaited == 5 && lwc_same(frame, CLIENT_SHARE(end), HELLO)) {
        send_fourth(end);
        return ENDPOINT_REPLAYED;
    }
    if (!lwc_same(frame, end->offered_hello, HELLO) ||
        !lwc_same(frame + HELLO, end->cookie, COOKIE)) {
        take_first(end, frame, random);
        return ENDPOINT_UNEXPECTED;
    }
    if (end->awaited == 5) {
        uint8_t next[LWC_COUNTER_BYTES];
        lwc_add(memcpy(next, end->counter, sizeof next), COUNTER_STRIDE);
        if (!lwc_counter_in_range(next) || memcmp(next, end->counter, sizeof next) < 0)
            return ENDPOINT_EXHAUSTED;
        memcpy(end->counter, next, sizeof next);
    }
    memcpy(CLIENT_SHARE(end), frame, HELLO);
    memcpy(SERVER_SHARE(end), random, NONCE);
    memcpy(SERVER_SHARE(end) + NONCE, frame + NONCE, HELLO - NONCE);
    send_fourth(end);
    end->awaited = 5;
    return ENDPOINT_OK;
}

static int take_fourth(endpoint *end, const uint8_t *frame, const uint8_t *random)
{
    if (!lwc_ends_after(frame, HELLO + LWC_FIELD_BYTES))
        return ENDPOINT_MALFORMED;
    if (end->awaited == 2 || !lwc_same(frame + NONCE, CLIENT_SHARE(end) + NONCE, HELLO - NONCE))
        return ENDPOINT_UNEXPECTED;
    int verdict = lwc_judge_counter(end, frame + HELLO);
    if (verdict != ENDPOINT_OK)
        return verdict;
    if (end->awaited == 6) {
        if (lwc_same(frame, SERVER_SHARE(end), HELLO) &&
            lwc_same(frame + COUNTER_AT, end->counter, LWC_COUNTER_BYTES))
            return ENDPOINT_REPLAYED;
        /* One of the two was damaged. Deriving again from the same hello could use one KCK with
         * two replay counters, so the client starts afresh. */
        if (lwc_may_retry(end))
            send_first(end, random);
        return ENDPOINT_UNEXPECTED;
    }
    memcpy(SERVER_SHARE(end), frame, HELLO);
    memcpy(end->counter, frame + COUNTER_AT, LWC_COUNTER_BYTES);
    lwc_kdf(end->ptk, end->given.pmk, end->shares);
    lwc_make_mic(end, lwc_new_frame(end), LWC_MIC_A, HELLO);
    end->awaited = 6;
    return ENDPOINT_OK;
}

static int take_fifth(endpoint *end, const uint8_t *frame)
{
    if (!lwc_ends_after(frame, LWC_MIC_BYTES))
        return ENDPOINT_MALFORMED;
    if (end->awaited != 5)
        return ENDPOINT_UNEXPECTED;
    if (end->status == ENDPOINT_ESTABLISHED)
        return lwc_mic_holds(end, frame, LWC_MIC_A, HELLO) ? lwc_repeat(end)
                                                           : ENDPOINT_NOT_AUTHENTIC;
    lwc_kdf(end->ptk, end->given.pmk, end->shares);
    if (!lwc_mic_holds(end, frame, LWC_MIC_A, HELLO)) {
        send_fourth(end); /* the client may hold a damaged copy */
        return ENDPOINT_NOT_AUTHENTIC;
    }
    uint8_t *answer = lwc_new_frame(end);
    lwc_make_mic(end, answer, LWC_MIC_S, HELLO);
    lwc_make_mic(end, answer + LWC_MIC_BYTES, LWC_MIC_ALL, 0);
    end->status = ENDPOINT_ESTABLISHED;
    return ENDPOINT_OK;
}

static int take_sixth(endpoint *end, const uint8_t *frame)
{
    if (!lwc_ends_after(frame, 2 * LWC_MIC_BYTES))
        return ENDPOINT_MALFORMED;
    if (!lwc_mic_holds(end, frame, LWC_MIC_S, HELLO) ||
        !lwc_mic_holds(end, frame + LWC_MIC_BYTES, LWC_MIC_ALL, 0))
        return ENDPOINT_NOT_AUTHENTIC;
    end->status = ENDPOINT_ESTABLISHED;
    return ENDPOINT_OK;
}

/* Frames carry no type: a hello is known by its fixed bytes, the others by the state. */
static int serve(endpoint *end, const uint8_t *frame, const uint8_t *random)
{
    if (!is_hello(frame))
        return take_fifth(end, frame);
    if (!lwc_ends_after(frame, HELLO + COOKIE))
        return ENDPOINT_MALFORMED;
    if (end->status == ENDPOINT_ESTABLISHED)
        return ENDPOINT_UNEXPECTED;
    if (lwc_is_zero(frame + HELLO, COOKIE))
        return take_first(end, frame, random);
    return take_third(end, frame, random);
}

int endpoint_receive(endpoint *end, const uint8_t *frame, size_t length, const uint8_t *random)
{
    if (end->status == ENDPOINT_FAILED)
        return ENDPOINT_UNEXPECTED;
    if (length != LWC_FRAME_BYTES)
        return ENDPOINT_MALFORMED;
    if (end->role == ENDPOINT_SERVER)
        return serve(end, frame, random);
    if (end->status == ENDPOINT_ESTABLISHED)
        return ENDPOINT_UNEXPECTED;
    if (is_hello(frame))
        return take_fourth(end, frame, random);
    if (end->awaited != 2 && lwc_same(frame, end->cookie, COOKIE))
        return ENDPOINT_REPLAYED;
    return end->awaited == 6 ? take_sixth(end, frame) : take_second(end, frame);
}
