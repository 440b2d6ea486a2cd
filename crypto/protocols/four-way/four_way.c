/* Yi, Gong and Mandal's Wi-Fi handshake. The access point is the server, and it retransmits.
 *
 *   1  server: ANonce, replay counter      3  server: ANonce, MIC_S
 *   2  client: SNonce, MIC_A               4  client: MIC_all
 */
#include <string.h>

#include "lwc_session.h"

#define NONCE LWC_FIELD_BYTES
#define COUNTER_AT (NONCE + LWC_FIELD_BYTES - LWC_COUNTER_BYTES)

static void pad_address(uint8_t *share, const uint8_t *address)
{
    memcpy(share + NONCE, address, LWC_ADDRESS_BYTES);
    share[NONCE + LWC_ADDRESS_BYTES] = 0x80;
}

static uint8_t *begin_with(endpoint *end, const uint8_t *nonce)
{
    return memcpy(lwc_new_frame(end), nonce, NONCE);
}

int endpoint_start(endpoint *end, int role, const uint8_t *configuration, size_t length,
                   const uint8_t *random)
{
    if (lwc_configure(end, role, configuration, length) != ENDPOINT_OK)
        return end->reason;
    pad_address(SERVER_SHARE(end), end->given.server_address);
    pad_address(CLIENT_SHARE(end), end->given.client_address);
    end->leads = role == ENDPOINT_SERVER;
    end->awaited = end->leads ? 2 : 1;
    if (end->leads) {
        memcpy(SERVER_SHARE(end), random, NONCE);
        memcpy(begin_with(end, random) + COUNTER_AT, end->counter, LWC_COUNTER_BYTES);
    }
    return ENDPOINT_OK;
}

static int take_first(endpoint *end, const uint8_t *frame, const uint8_t *random)
{
    int verdict = lwc_judge_counter(end, frame + NONCE);
    if (verdict != ENDPOINT_OK || !lwc_ends_after(frame, NONCE + LWC_FIELD_BYTES))
        return verdict != ENDPOINT_OK ? verdict : ENDPOINT_MALFORMED;
    bool is_repeated = end->awaited == 3 && lwc_same(frame, SERVER_SHARE(end), NONCE) &&
                       lwc_same(frame + COUNTER_AT, end->counter, LWC_COUNTER_BYTES);
    if (end->status == ENDPOINT_ESTABLISHED)
        return is_repeated ? ENDPOINT_REPLAYED : ENDPOINT_UNEXPECTED;
    if (is_repeated)
        return lwc_repeat(end);

    /* A changed message 1 gets a new SNonce, so that no KCK is used with two replay counters. */
    memcpy(SERVER_SHARE(end), frame, NONCE);
    memcpy(CLIENT_SHARE(end), random, NONCE);
    memcpy(end->counter, frame + COUNTER_AT, LWC_COUNTER_BYTES);
    lwc_kdf(end->ptk, end->given.pmk, end->shares);
    lwc_make_mic(end, begin_with(end, random) + NONCE, LWC_MIC_A, NONCE);
    end->awaited = 3;
    return ENDPOINT_OK;
}

static int take_second(endpoint *end, const uint8_t *frame)
{
    if (!lwc_ends_after(frame, NONCE + LWC_MIC_BYTES))
        return ENDPOINT_MALFORMED;
    memcpy(CLIENT_SHARE(end), frame, NONCE);
    lwc_kdf(end->ptk, end->given.pmk, end->shares);
    if (!lwc_mic_holds(end, frame + NONCE, LWC_MIC_A, NONCE))
        return ENDPOINT_NOT_AUTHENTIC;
    lwc_make_mic(end, begin_with(end, SERVER_SHARE(end)) + NONCE, LWC_MIC_S, NONCE);
    end->awaited = 4;
    return ENDPOINT_OK;
}

static int take_third(endpoint *end, const uint8_t *frame)
{
    if (!lwc_ends_after(frame, NONCE + LWC_MIC_BYTES))
        return ENDPOINT_MALFORMED;
    if (end->awaited != 3 || !lwc_same(frame, SERVER_SHARE(end), NONCE))
        return ENDPOINT_UNEXPECTED;
    if (!lwc_mic_holds(end, frame + NONCE, LWC_MIC_S, NONCE))
        return ENDPOINT_NOT_AUTHENTIC;
    if (end->status == ENDPOINT_ESTABLISHED)
        return lwc_repeat(end);
    lwc_make_mic(end, lwc_new_frame(end), LWC_MIC_ALL, 0);
    end->status = ENDPOINT_ESTABLISHED;
    return ENDPOINT_OK;
}

static int take_fourth(endpoint *end, const uint8_t *frame)
{
    if (end->status == ENDPOINT_ESTABLISHED)
        return ENDPOINT_UNEXPECTED;
    if (lwc_same(frame, CLIENT_SHARE(end), NONCE))
        return ENDPOINT_REPLAYED;
    if (!lwc_ends_after(frame, LWC_MIC_BYTES))
        return ENDPOINT_MALFORMED;
    if (!lwc_mic_holds(end, frame, LWC_MIC_ALL, 0))
        return ENDPOINT_NOT_AUTHENTIC;
    end->status = ENDPOINT_ESTABLISHED;
    return ENDPOINT_OK;
}

int endpoint_receive(endpoint *end, const uint8_t *frame, size_t length, const uint8_t *random)
{
    if (end->status == ENDPOINT_FAILED)
        return ENDPOINT_UNEXPECTED;
    if (length != LWC_FRAME_BYTES)
        return ENDPOINT_MALFORMED;
    if (end->role == ENDPOINT_SERVER)
        return end->awaited == 2 ? take_second(end, frame) : take_fourth(end, frame);
    /* Frames carry no type. Message 1 has its counter's zero half where message 3 has a MIC. */
    if (lwc_is_zero(frame + NONCE, COUNTER_AT - NONCE))
        return take_first(end, frame, random);
    return take_third(end, frame);
}
