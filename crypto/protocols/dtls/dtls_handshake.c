/* What each handshake message does, once it is whole and in its turn. */
#include <string.h>

#include "bytes.h"
#include "dtls.h"
#include "keyed_aead.h"

enum { CLIENT = ENDPOINT_CLIENT, SERVER = ENDPOINT_SERVER };
enum { HANDSHAKE_FAILURE = 40, DECRYPT_ERROR = 51, UNKNOWN_IDENTITY = 115 };
enum { MASTER_BYTES = 48, MOST_SESSION_BYTES = 32 };
enum { KEY_LABEL_BYTES = 13, FINISHED_LABEL_BYTES = 15 };
#define SUITE ((unsigned)DTLS_SUITE_FAMILY << 8 | DTLS_SUITE)
#define RENEGOTIATION_SUITE 0x00FFu
#define RENEGOTIATION_EXTENSION 0xFF01u

int dtls_fail(endpoint *end, int reason)
{
    end->status = ENDPOINT_FAILED;
    end->due = DTLS_NOTHING;
    return end->reason = (int8_t)reason;
}

static int fail_with_alert(endpoint *end, int reason, uint8_t description)
{
    dtls_fail(end, reason);
    end->due = DTLS_FATAL_ALERT;
    end->error = description;
    return reason;
}

void dtls_begin_flight(endpoint *end, uint8_t flight, uint8_t awaited)
{
    end->flight = end->due = flight;
    end->awaited = awaited;
    end->flight_answers = end->next_number - 1;
    end->tries = 1;
}

/* Takes the message into the transcript, with its header as if it had come whole. */
static void admit(endpoint *end, uint8_t type, const reader *body)
{
    uint8_t header[DTLS_MESSAGE_HEADER_BYTES];

    dtls_put_message_header(header, type, end->next_number++, body->left);
    sha_update(&end->transcript, header, sizeof header);
    sha_update(&end->transcript, body->next, body->left);
}

static void add_own_to_transcript(endpoint *end, uint8_t type)
{
    uint8_t message[DTLS_MESSAGE_HEADER_BYTES + 44 + DTLS_MOST_COOKIE_BYTES]; /* a ClientHello */
    sha_update(&end->transcript, message, (size_t)(dtls_put_message(end, message, type) - message));
}

static void expand(endpoint *end, uint8_t *out, size_t length, const char *label, int first)
{
    uint8_t seed[KEY_LABEL_BYTES + sizeof end->randoms];
    uint8_t *randoms = put(seed, label, KEY_LABEL_BYTES);

    put(put(randoms, end->randoms[first], DTLS_RANDOM_BYTES), end->randoms[!first],
        DTLS_RANDOM_BYTES);
    dtls_prf(&end->master, out, length, seed, sizeof seed);
}

static void install_keys(endpoint *end)
{
    uint8_t secret[2 * (2 + DTLS_MOST_PSK_BYTES)], psk_length = end->psk[0];
    uint8_t *out = put_16(secret, psk_length);

    memset(out, 0, psk_length);
    out = put(put_16(out + psk_length, psk_length), end->psk + 1, psk_length);
    hmac_setup(&end->master, secret, (size_t)(out - secret));
    expand(end, secret, MASTER_BYTES, "master secret", CLIENT);
    hmac_setup(&end->master, secret, MASTER_BYTES);
    expand(end, secret, 2 * (DTLS_KEY_BYTES + DTLS_SALT_BYTES), "key expansion", SERVER);

    memcpy(end->write_keys, secret, sizeof end->write_keys);
    for (unsigned role = CLIENT; role <= SERVER; role++) {
        dtls_key *key = role == end->role ? &end->records.own : &end->records.peers;
        crypto_aead_setup(key->context, end->write_keys[role]);
        memcpy(key->salt, secret + sizeof end->write_keys + role * DTLS_SALT_BYTES,
               DTLS_SALT_BYTES);
    }
}

static void make_verify_data(const endpoint *end, uint8_t *out, int sender)
{
    uint8_t seed[FINISHED_LABEL_BYTES + SHA_BYTES];
    const char *label = sender == CLIENT ? "client finished" : "server finished";
    sha_state so_far = end->transcript;

    sha_finish(&so_far, put(seed, label, FINISHED_LABEL_BYTES));
    dtls_prf(&end->master, out, DTLS_VERIFY_BYTES, seed, sizeof seed);
}

struct hello {
    uint8_t minor_version;
    const uint8_t *random;
    bool has_renegotiation_info, has_other_extension, renegotiates;
};

static void take_hello_start(reader *from, struct hello *hello)
{
    bool is_dtls = take_8(from) == DTLS_MAJOR;
    *hello = (struct hello){.minor_version = take_8(from)};
    hello->random = take(from, DTLS_RANDOM_BYTES);
    if (take_vector_8(from).left > MOST_SESSION_BYTES || !is_dtls)
        from->is_spoilt = true;
}

/* Whether the hello ends well. */
static bool take_extensions(reader *from, struct hello *hello)
{
    if (is_all_read(from))
        return true;
    reader list = take_vector_16(from);
    while (list.left) {
        bool is_known = take_16(&list) == RENEGOTIATION_EXTENSION;
        reader data = take_vector_16(&list);
        hello->has_renegotiation_info |= is_known;
        hello->has_other_extension |= !is_known;
        hello->renegotiates |= is_known && !(data.left == 1 && data.next[0] == 0);
    }
    return is_all_read(&list) && is_all_read(from);
}

static int take_client_hello(endpoint *end, const reader *body, uint32_t record_sequence)
{
    reader from = *body;
    struct hello hello;
    bool has_suite = false, has_no_compression = false;

    take_hello_start(&from, &hello);
    reader cookie = take_vector_8(&from), suites = take_vector_16(&from);
    reader compressions = take_vector_8(&from);
    while (suites.left) {
        uint16_t suite = take_16(&suites);
        has_suite |= suite == SUITE;
        hello.has_renegotiation_info |= suite == RENEGOTIATION_SUITE;
    }
    while (compressions.left)
        has_no_compression |= take_8(&compressions) == 0;
    if (!take_extensions(&from, &hello) || suites.is_spoilt)
        return ENDPOINT_MALFORMED;

    end->records.next_sequence[0] = record_sequence;
    if (!holds(&cookie, end->cookie + 1, end->cookie[0])) {
        end->due = DTLS_FLIGHT_COOKIE;
        return ENDPOINT_OK;
    }
    /* A later version has a lower number. */
    if (hello.minor_version > DTLS_1_2 || !has_suite || !has_no_compression || hello.renegotiates)
        return fail_with_alert(end, ENDPOINT_UNEXPECTED, HANDSHAKE_FAILURE);
    memcpy(end->randoms[CLIENT], hello.random, DTLS_RANDOM_BYTES);
    end->confirms_renegotiation_info = hello.has_renegotiation_info;
    end->hello_number = end->next_number;
    admit(end, DTLS_CLIENT_HELLO, body);
    add_own_to_transcript(end, DTLS_SERVER_HELLO);
    add_own_to_transcript(end, DTLS_SERVER_HELLO_DONE);
    dtls_begin_flight(end, DTLS_FLIGHT_SERVER_HELLO, DTLS_CLIENT_KEY_EXCHANGE);
    return ENDPOINT_OK;
}

static int take_cookie(endpoint *end, reader from)
{
    bool is_dtls = take_16(&from) >> 8 == DTLS_MAJOR;
    reader cookie = from;
    size_t length = take_vector_8(&from).left;

    if (!is_dtls || !is_all_read(&from) || !length)
        return ENDPOINT_MALFORMED;
    if (!take_vector_into(&cookie, end->cookie, DTLS_MOST_COOKIE_BYTES))
        return ENDPOINT_TOO_LONG;
    end->hello_number = end->next_number = 1;
    dtls_begin_flight(end, DTLS_FLIGHT_HELLO, DTLS_SERVER_HELLO);
    return ENDPOINT_OK;
}

static int take_server_hello(endpoint *end, const reader *body)
{
    reader from = *body;
    struct hello hello;

    take_hello_start(&from, &hello);
    uint16_t suite = take_16(&from);
    uint8_t compression = take_8(&from);
    if (!take_extensions(&from, &hello))
        return ENDPOINT_MALFORMED;
    if (hello.minor_version != DTLS_1_2 || suite != SUITE || compression ||
        hello.has_other_extension || hello.renegotiates)
        return fail_with_alert(end, ENDPOINT_UNEXPECTED, HANDSHAKE_FAILURE);
    memcpy(end->randoms[SERVER], hello.random, DTLS_RANDOM_BYTES);
    add_own_to_transcript(end, DTLS_CLIENT_HELLO);
    admit(end, DTLS_SERVER_HELLO, body);
    end->awaited = DTLS_SERVER_KEY_EXCHANGE;
    return ENDPOINT_OK;
}

/* The server's holds a hint, which is ignored, and the client's its identity. */
static int take_key_exchange(endpoint *end, uint8_t type, const reader *body)
{
    reader from = *body, name = take_vector_16(&from);

    if (!is_all_read(&from))
        return ENDPOINT_MALFORMED;
    if (end->role == SERVER && !holds(&name, end->identity + 1, end->identity[0]))
        return fail_with_alert(end, ENDPOINT_NOT_AUTHENTIC, UNKNOWN_IDENTITY);
    admit(end, type, body);
    if (end->role == SERVER)
        install_keys(end);
    end->awaited = end->role == SERVER ? DTLS_FINISHED : DTLS_SERVER_HELLO_DONE;
    return ENDPOINT_OK;
}

static int take_hello_done(endpoint *end, const reader *body)
{
    if (body->left)
        return ENDPOINT_MALFORMED;
    admit(end, DTLS_SERVER_HELLO_DONE, body);
    add_own_to_transcript(end, DTLS_CLIENT_KEY_EXCHANGE);
    install_keys(end);
    make_verify_data(end, end->own_verify_data, CLIENT);
    add_own_to_transcript(end, DTLS_FINISHED);
    dtls_begin_flight(end, DTLS_FLIGHT_KEY_EXCHANGE, DTLS_FINISHED);
    return ENDPOINT_OK;
}

static int take_finished(endpoint *end, const reader *body)
{
    uint8_t expected[DTLS_VERIFY_BYTES];

    if (body->left != DTLS_VERIFY_BYTES)
        return ENDPOINT_MALFORMED;
    make_verify_data(end, expected, !end->role);
    if (release_if_authentic(body->next, expected, DTLS_VERIFY_BYTES, NULL, 0) != 0)
        return fail_with_alert(end, ENDPOINT_NOT_AUTHENTIC, DECRYPT_ERROR);
    end->status = ENDPOINT_ESTABLISHED;
    if (end->role == SERVER) {
        admit(end, DTLS_FINISHED, body);
        make_verify_data(end, end->own_verify_data, SERVER);
        dtls_begin_flight(end, DTLS_FLIGHT_FINISHED, DTLS_FINISHED);
    } else {
        end->next_number++;
        dtls_begin_flight(end, DTLS_NOTHING, DTLS_FINISHED);
    }
    return ENDPOINT_OK;
}

int dtls_take_message(endpoint *end, uint8_t type, reader body, uint32_t record_sequence)
{
    /* A server may skip the cookie, and the hint. */
    if (type == DTLS_HELLO_VERIFY_REQUEST && end->awaited == DTLS_SERVER_HELLO &&
        !end->hello_number)
        return take_cookie(end, body);
    if (type != end->awaited &&
        !(type == DTLS_SERVER_HELLO_DONE && end->awaited == DTLS_SERVER_KEY_EXCHANGE))
        return ENDPOINT_UNEXPECTED;

    switch (type) {
    case DTLS_CLIENT_HELLO:
        return take_client_hello(end, &body, record_sequence);
    case DTLS_SERVER_HELLO:
        return take_server_hello(end, &body);
    case DTLS_SERVER_HELLO_DONE:
        return take_hello_done(end, &body);
    case DTLS_FINISHED:
        return take_finished(end, &body);
    default:
        return take_key_exchange(end, type, &body);
    }
}
