#include <string.h>

#include "bytes.h"
#include "key_wrap.h"
#include "wire.h"
#include "wpa2.h"

enum { STATION = ENDPOINT_CLIENT, ACCESS_POINT = ENDPOINT_SERVER };
enum { MOST_TRIES = 8, MIC_BYTES = 16, GROUP_KEY_ID = 1 };

/* Offsets in an EAPOL-Key frame. */
enum { VERSION, PACKET_TYPE, BODY_LENGTH, BODY = 4, INFORMATION = 5, KEY_LENGTH = 7, COUNTER = 9 };
enum { NONCE = 17, RSC = 65, MIC = 81, DATA_LENGTH = 97, DATA = 99 };
enum { EAPOL_KEY = 3, RSN_DESCRIPTOR = 2, RSN_ELEMENT = 0x30, VENDOR_ELEMENT = 0xDD };

static const uint16_t information_of_message[] = {0, 0x008A, 0x010A, 0x13CA, 0x030A};
static const uint8_t gtk_selector[] = {0x00, 0x0F, 0xAC, 0x01};

int endpoint_bytes(void)
{
    return sizeof(endpoint);
}

static int fail(endpoint *end, int reason)
{
    end->status = ENDPOINT_FAILED;
    end->due = 0;
    return end->reason = (int8_t)reason;
}

/* Each try of the access point has the next counter. No more than 16 are ever needed. */
static void try_again(endpoint *end)
{
    end->due = end->awaited - 1;
    end->tries++;
    end->counter[WPA2_COUNTER_BYTES - 1]++;
}

static void await(endpoint *end, uint8_t message)
{
    end->awaited = message;
    end->tries = 0;
    end->saw_bad_mic = false;
    try_again(end);
}

int endpoint_start(endpoint *end, int role, const uint8_t *configuration, size_t length,
                   const uint8_t *random)
{
    reader from = reader_of(configuration, length);
    const uint8_t *pmk = take(&from, WPA2_PMK_BYTES);
    const uint8_t *addresses = take(&from, 2 * WPA2_ADDRESS_BYTES);

    memset(end, 0, offsetof(endpoint, kck));
    if (!take_vector_into(&from, end->rsn[ACCESS_POINT], WPA2_MOST_RSN_BYTES) ||
        !take_vector_into(&from, end->rsn[STATION], WPA2_MOST_RSN_BYTES) || !is_all_read(&from) ||
        (role != STATION && role != ACCESS_POINT) ||
        memcmp(addresses, addresses + WPA2_ADDRESS_BYTES, WPA2_ADDRESS_BYTES) == 0)
        return fail(end, ENDPOINT_BAD_CONFIGURATION);
    end->role = (uint8_t)role;
    memcpy(end->pmk, pmk, WPA2_PMK_BYTES);
    memcpy(end->addresses[ACCESS_POINT], addresses, WPA2_ADDRESS_BYTES);
    memcpy(end->addresses[STATION], addresses + WPA2_ADDRESS_BYTES, WPA2_ADDRESS_BYTES);
    memcpy(end->nonces[role], random, WPA2_NONCE_BYTES);
    if (role == ACCESS_POINT) {
        memcpy(end->gtk, random + WPA2_NONCE_BYTES, WPA2_KEY_BYTES);
        await(end, 2);
    }
    return ENDPOINT_OK;
}

static uint8_t *put_in_order(uint8_t *out, const uint8_t *one, const uint8_t *other, size_t length)
{
    bool is_in_order = memcmp(one, other, length) < 0;
    return put(put(out, is_in_order ? one : other, length), is_in_order ? other : one, length);
}

/* The keys stay provisional until a MIC has verified under them. */
static void derive_ptk(endpoint *end, const uint8_t *peer_nonce)
{
    static const char label[] = "Pairwise key expansion";
    uint8_t seed[sizeof label + sizeof end->addresses + sizeof end->nonces];
    uint8_t ptk[3][WPA2_KEY_BYTES], *kept_nonce = end->nonces[!end->role];
    hmac_key pmk;

    if (end->has_ptk && memcmp(kept_nonce, peer_nonce, WPA2_NONCE_BYTES) == 0)
        return;
    memcpy(kept_nonce, peer_nonce, WPA2_NONCE_BYTES);
    uint8_t *out = put(seed, label, sizeof label);
    out = put_in_order(out, end->addresses[0], end->addresses[1], WPA2_ADDRESS_BYTES);
    put_in_order(out, end->nonces[0], end->nonces[1], WPA2_NONCE_BYTES);
    hmac_setup(&pmk, end->pmk, WPA2_PMK_BYTES);
    wpa2_prf(&pmk, (uint8_t *)ptk, sizeof ptk, seed, sizeof seed);
    hmac_setup(&end->kck, ptk[0], WPA2_KEY_BYTES);
    memcpy(end->kek, ptk[1], WPA2_KEY_BYTES);
    memcpy(end->tk, ptk[2], WPA2_KEY_BYTES);
    end->has_ptk = true;
}

static bool mic_holds(endpoint *end, const uint8_t *frame, size_t length)
{
    uint8_t mic[SHA_BYTES] = {0};
    sha_state state;

    hmac_start(&state, &end->kck);
    sha_update(&state, frame, MIC);
    sha_update(&state, mic, MIC_BYTES);
    sha_update(&state, frame + DATA_LENGTH, length - DATA_LENGTH);
    hmac_finish(&state, &end->kck, mic);
    if (release_if_authentic(frame + MIC, mic, MIC_BYTES, NULL, 0) == 0)
        return true;
    end->saw_bad_mic = true;
    return false;
}

/* The body of the first element with this ID that starts with `prefix`; spoilt if there is none. */
static reader find_element(reader elements, uint8_t id, const uint8_t *prefix, size_t prefix_length)
{
    for (;;) {
        uint8_t found = take_8(&elements);
        reader body = take_vector_8(&elements);
        if (body.is_spoilt || (found == id && body.left >= prefix_length &&
                               memcmp(body.next, prefix, prefix_length) == 0))
            return body;
    }
}

/* An element that differs from the one seen before the handshake shows a downgrade. */
static bool has_peers_rsn(const endpoint *end, reader elements)
{
    const uint8_t *known = end->rsn[!end->role];
    reader body = find_element(elements, RSN_ELEMENT, known, 0);
    return !body.is_spoilt && known[0] >= 2 && holds(&body, known + 3, known[0] - 2u);
}

static void install_pairwise_key(endpoint *end)
{
    wifi_install_key(&end->pairwise, end->tk, 0, NULL);
    end->status = ENDPOINT_ESTABLISHED;
    end->awaited = 0;
}

static int take_message_1(endpoint *end, const uint8_t *frame)
{
    if (end->status == ENDPOINT_ESTABLISHED)
        return ENDPOINT_REPLAYED;
    derive_ptk(end, frame + NONCE);
    memcpy(end->counter, frame + COUNTER, WPA2_COUNTER_BYTES);
    end->due = 2;
    return ENDPOINT_OK;
}

static int take_key_data(endpoint *end, const uint8_t *frame, size_t length)
{
    uint8_t data[ENDPOINT_MOST_FRAME_BYTES - DATA], last_number[WIFI_NUMBER_BYTES];

    length -= DATA;
    if (length < 3 * KEY_WRAP_PIECE_BYTES || length % KEY_WRAP_PIECE_BYTES)
        return ENDPOINT_MALFORMED;
    memcpy(data, frame + DATA, length);
    if (key_unwrap(end->kek, data, length) != 0)
        return ENDPOINT_NOT_AUTHENTIC;

    reader elements = reader_of(data + KEY_WRAP_PIECE_BYTES, length - KEY_WRAP_PIECE_BYTES);
    if (!has_peers_rsn(end, elements))
        return fail(end, ENDPOINT_UNEXPECTED);
    reader gtk = find_element(elements, VENDOR_ELEMENT, gtk_selector, sizeof gtk_selector);
    const uint8_t *head = take(&gtk, sizeof gtk_selector + 2);
    if (!head)
        return ENDPOINT_MALFORMED;
    /* A longer group key is another cipher's, such as TKIP; group frames are then refused. */
    end->has_group_key = gtk.left == WPA2_KEY_BYTES;
    if (end->has_group_key) {
        for (unsigned i = 0; i < WIFI_NUMBER_BYTES; i++)
            last_number[i] = frame[RSC + WIFI_NUMBER_BYTES - 1 - i];
        wifi_install_key(&end->group, gtk.next, head[sizeof gtk_selector], last_number);
    }
    return ENDPOINT_OK;
}

static int take_message_3(endpoint *end, const uint8_t *frame, size_t length)
{
    bool is_repeat = end->status == ENDPOINT_ESTABLISHED;

    if (!end->has_ptk || memcmp(frame + NONCE, end->nonces[ACCESS_POINT], WPA2_NONCE_BYTES) != 0)
        return ENDPOINT_UNEXPECTED;
    if (is_repeat && memcmp(frame + COUNTER, end->verified_counter, WPA2_COUNTER_BYTES) <= 0)
        return ENDPOINT_REPLAYED;
    if (!mic_holds(end, frame, length))
        return ENDPOINT_NOT_AUTHENTIC;
    /* Installing the keys again would reset their packet numbers. */
    if (!is_repeat) {
        int refusal = take_key_data(end, frame, length);
        if (refusal)
            return refusal;
        install_pairwise_key(end);
    }
    memcpy(end->verified_counter, frame + COUNTER, WPA2_COUNTER_BYTES);
    memcpy(end->counter, frame + COUNTER, WPA2_COUNTER_BYTES);
    end->due = 4;
    return ENDPOINT_OK;
}

/* A slow answer to an earlier try of the same message is as good as one to the last. */
static bool answers_a_try(const endpoint *end, const uint8_t *counter)
{
    enum { LAST = WPA2_COUNTER_BYTES - 1 };
    return memcmp(counter, end->counter, LAST) == 0 &&
           (uint8_t)(end->counter[LAST] - counter[LAST]) < end->tries;
}

static int take_answer(endpoint *end, uint8_t message, const uint8_t *frame, size_t length)
{
    if (message != end->awaited)
        return message == 4 && end->awaited ? ENDPOINT_UNEXPECTED : ENDPOINT_REPLAYED;
    if (!answers_a_try(end, frame + COUNTER))
        return ENDPOINT_REPLAYED;
    if (message == 2)
        derive_ptk(end, frame + NONCE);
    if (!mic_holds(end, frame, length))
        return ENDPOINT_NOT_AUTHENTIC;
    if (message == 4) {
        wifi_install_key(&end->group, end->gtk, GROUP_KEY_ID, NULL);
        end->has_group_key = true;
        end->due = 0;
        install_pairwise_key(end);
    } else if (has_peers_rsn(end, reader_of(frame + DATA, length - DATA))) {
        await(end, 4);
    } else {
        return fail(end, ENDPOINT_UNEXPECTED);
    }
    return ENDPOINT_OK;
}

int endpoint_receive(endpoint *end, const uint8_t *frame, size_t length, const uint8_t *random)
{
    (void)random;
    if (end->status == ENDPOINT_FAILED)
        return ENDPOINT_UNEXPECTED;
    if (length > ENDPOINT_MOST_FRAME_BYTES)
        return ENDPOINT_TOO_LONG;
    if (length < DATA || frame[VERSION] < 1 || frame[VERSION] > 2 ||
        frame[PACKET_TYPE] != EAPOL_KEY || frame[BODY] != RSN_DESCRIPTOR ||
        load_be16(frame + BODY_LENGTH) != length - BODY ||
        load_be16(frame + DATA_LENGTH) != length - DATA)
        return ENDPOINT_MALFORMED;

    for (uint8_t message = end->role == STATION ? 1 : 2; message <= 4; message += 2)
        if (load_be16(frame + INFORMATION) == information_of_message[message])
            return message == 1   ? take_message_1(end, frame)
                   : message == 3 ? take_message_3(end, frame, length)
                                  : take_answer(end, message, frame, length);
    return ENDPOINT_UNEXPECTED;
}

static uint8_t *put_key_data(const endpoint *end, uint8_t *data)
{
    const uint8_t *rsn = end->rsn[ACCESS_POINT];
    uint8_t *out = put(data + KEY_WRAP_PIECE_BYTES, rsn + 1, rsn[0]);

    *out++ = VENDOR_ELEMENT;
    *out++ = WPA2_GTK_ELEMENT_BYTES - 2;
    out = put(out, gtk_selector, sizeof gtk_selector);
    *out++ = GROUP_KEY_ID;
    *out++ = 0;
    out = put(out, end->gtk, WPA2_KEY_BYTES);
    for (uint8_t padding = VENDOR_ELEMENT; (size_t)(out - data) % KEY_WRAP_PIECE_BYTES; padding = 0)
        *out++ = padding;
    key_wrap(end->kek, data, (size_t)(out - data));
    return out;
}

int endpoint_next_frame(endpoint *end, uint8_t *frame)
{
    uint8_t message = end->due, *out = frame + DATA, mic[SHA_BYTES];

    if (!message)
        return 0;
    end->due = 0;
    memset(frame, 0, DATA);
    if (message == 2)
        out = put(out, end->rsn[STATION] + 1, end->rsn[STATION][0]);
    if (message == 3)
        out = put_key_data(end, out);

    size_t length = (size_t)(out - frame);
    frame[VERSION] = 2;
    frame[PACKET_TYPE] = EAPOL_KEY;
    put_16(frame + BODY_LENGTH, length - BODY);
    frame[BODY] = RSN_DESCRIPTOR;
    put_16(frame + INFORMATION, information_of_message[message]);
    put_16(frame + KEY_LENGTH, end->role == ACCESS_POINT ? WPA2_KEY_BYTES : 0);
    memcpy(frame + COUNTER, end->counter, WPA2_COUNTER_BYTES);
    if (message != 4)
        memcpy(frame + NONCE, end->nonces[end->role], WPA2_NONCE_BYTES);
    put_16(frame + DATA_LENGTH, length - DATA);
    if (message != 1) {
        hmac(&end->kck, mic, frame, length);
        memcpy(frame + MIC, mic, MIC_BYTES);
    }
    return (int)length;
}

int endpoint_timeout(endpoint *end)
{
    if (!endpoint_patience(end))
        return ENDPOINT_OK;
    if (end->tries == MOST_TRIES)
        return fail(end, end->saw_bad_mic ? ENDPOINT_NOT_AUTHENTIC : ENDPOINT_NO_ANSWER);
    try_again(end);
    return ENDPOINT_OK;
}

int endpoint_patience(const endpoint *end)
{
    return end->role == ACCESS_POINT && end->status == ENDPOINT_RUNNING;
}

int endpoint_status(const endpoint *end)
{
    return end->status;
}

int endpoint_reason(const endpoint *end)
{
    return end->reason;
}

int endpoint_traffic_key(const endpoint *end, uint8_t *key)
{
    if (end->status != ENDPOINT_ESTABLISHED)
        return ENDPOINT_NO_KEY;
    memcpy(key, end->tk, WPA2_KEY_BYTES);
    return WPA2_KEY_BYTES;
}
