/* Datagrams, fragments and timers: all that comes before a handshake message is whole. */
#include <string.h>

#include "dtls.h"

enum { MOST_TRIES = 8, MOST_PATIENCE = 60, OWN_COOKIE_BYTES = 16, TOKEN_BYTES = 1 };
enum { CLOSE_NOTIFY = 0, FATAL = 2, MOST_PROTECTED_BYTES = 64 /* of a Finished or an alert */ };

int endpoint_bytes(void)
{
    return sizeof(endpoint);
}

int endpoint_start(endpoint *end, int role, const uint8_t *configuration, size_t length,
                   const uint8_t *random)
{
    reader from = reader_of(configuration, length);

    memset(end, 0, offsetof(endpoint, records.own));
    if (!take_vector_into(&from, end->psk, DTLS_MOST_PSK_BYTES) ||
        !take_vector_into(&from, end->identity, DTLS_MOST_IDENTITY_BYTES) ||
        !take_vector_into(&from, end->path, COAP_MOST_PATH_BYTES) || !is_all_read(&from) ||
        (role != ENDPOINT_CLIENT && role != ENDPOINT_SERVER))
        return dtls_fail(end, ENDPOINT_BAD_CONFIGURATION);
    end->role = (uint8_t)role;
    sha_start(&end->transcript);
    memcpy(end->randoms[role], random, DTLS_RANDOM_BYTES);
    random += DTLS_RANDOM_BYTES;
    if (role == ENDPOINT_CLIENT) {
        end->exchange.id = load_be16(random);
        end->exchange.token_length = TOKEN_BYTES;
        end->exchange.token[0] = random[2];
        dtls_begin_flight(end, DTLS_FLIGHT_HELLO, DTLS_SERVER_HELLO);
    } else {
        /* An endpoint serves one peer, so a random cookie does what an HMAC would. */
        end->cookie[0] = OWN_COOKIE_BYTES;
        memcpy(end->cookie + 1, random, OWN_COOKIE_BYTES);
        end->awaited = DTLS_CLIENT_HELLO;
    }
    return ENDPOINT_OK;
}

struct fragment {
    uint8_t type;
    uint16_t number, total, offset;
    reader bytes;
};

/* No message of this suite needs the top byte of a 24-bit length. */
static bool take_fragment(reader *from, struct fragment *fragment)
{
    fragment->type = take_8(from);
    uint8_t top_bytes = take_8(from);
    fragment->total = take_16(from);
    fragment->number = take_16(from);
    top_bytes |= take_8(from);
    fragment->offset = take_16(from);
    top_bytes |= take_8(from);
    fragment->bytes = take_vector_16(from);
    return !from->is_spoilt && !top_bytes && fragment->offset <= fragment->total &&
           fragment->bytes.left <= (size_t)(fragment->total - fragment->offset);
}

/* Fragments may overlap, but one that leaves a gap is dropped; the peer will send it again. */
static int reassemble(endpoint *end, const struct fragment *fragment)
{
    if (fragment->total > DTLS_MOST_REASSEMBLED_BYTES)
        return ENDPOINT_TOO_LONG;
    if (fragment->total != end->reassembled_total) {
        end->reassembled_total = fragment->total;
        end->reassembled_length = 0;
    }
    if (fragment->offset > end->reassembled_length)
        return ENDPOINT_UNEXPECTED;
    size_t stop = fragment->offset + fragment->bytes.left;
    memcpy(end->reassembled + fragment->offset, fragment->bytes.next, fragment->bytes.left);
    if (stop > end->reassembled_length)
        end->reassembled_length = stop;
    return ENDPOINT_OK;
}

static int take_in_turn(endpoint *end, const dtls_record *record, const struct fragment *fragment)
{
    reader body = fragment->bytes;

    if (record->epoch != (fragment->type == DTLS_FINISHED))
        return ENDPOINT_UNEXPECTED;
    /* Until it has a hello with its cookie, the server follows the client's numbering. */
    if (end->awaited == DTLS_CLIENT_HELLO && fragment->number <= 1)
        end->next_number = (uint8_t)fragment->number;
    if (fragment->number < end->next_number) {
        bool is_last_fragment = fragment->offset + body.left == fragment->total;
        bool is_trusted = record->epoch || end->status == ENDPOINT_RUNNING;
        if (fragment->number == end->flight_answers && is_last_fragment && is_trusted)
            end->due = end->flight;
        return ENDPOINT_REPLAYED;
    }
    if (fragment->number > end->next_number || end->status != ENDPOINT_RUNNING ||
        record->epoch != (end->awaited == DTLS_FINISHED))
        return ENDPOINT_UNEXPECTED;

    if (body.left != fragment->total) {
        int refusal = reassemble(end, fragment);
        if (refusal || end->reassembled_length < fragment->total)
            return refusal;
        body = reader_of(end->reassembled, fragment->total);
    }
    end->reassembled_length = 0;
    return dtls_take_message(end, fragment->type, body, record->sequence);
}

static int take_alert(endpoint *end, dtls_record *record)
{
    uint8_t level = take_8(&record->body), description = take_8(&record->body);

    if (!is_all_read(&record->body))
        return ENDPOINT_MALFORMED;
    if (!record->epoch && end->status == ENDPOINT_ESTABLISHED)
        return ENDPOINT_UNEXPECTED;
    if (level == FATAL || description == CLOSE_NOTIFY)
        return dtls_fail(end, ENDPOINT_PEER_REFUSED);
    return ENDPOINT_OK;
}

static int first_refusal(int so_far, int next)
{
    return so_far ? so_far : next;
}

static int take_record(endpoint *end, dtls_record *record)
{
    uint8_t plaintext[MOST_PROTECTED_BYTES];
    struct fragment fragment;
    int result = ENDPOINT_OK;

    /* Whether the next record is protected shows in its epoch, so this one has nothing to add. */
    if (record->type == DTLS_CHANGE_CIPHER_SPEC)
        return take_8(&record->body) == 1 && !record->body.left ? ENDPOINT_OK : ENDPOINT_MALFORMED;
    if (record->type != DTLS_HANDSHAKE && record->type != DTLS_ALERT)
        return ENDPOINT_UNEXPECTED;
    if (record->epoch) {
        if (end->awaited != DTLS_FINISHED)
            return ENDPOINT_NO_KEY;
        result = dtls_open_record(&end->records, record, plaintext, sizeof plaintext);
        end->saw_bad_tag |= result == ENDPOINT_NOT_AUTHENTIC;
        if (result)
            return result;
    }
    if (record->type == DTLS_ALERT)
        return take_alert(end, record);
    do {
        if (!take_fragment(&record->body, &fragment))
            return ENDPOINT_MALFORMED;
        result = first_refusal(result, take_in_turn(end, record, &fragment));
    } while (record->body.left && end->status != ENDPOINT_FAILED);
    return result;
}

int endpoint_receive(endpoint *end, const uint8_t *frame, size_t length, const uint8_t *random)
{
    reader datagram = reader_of(frame, length);
    dtls_record record;
    int result = ENDPOINT_OK;
    uint8_t awaited = end->awaited, status = end->status;

    (void)random;
    if (status == ENDPOINT_FAILED)
        return ENDPOINT_UNEXPECTED;
    do {
        if (!dtls_take_record(&datagram, &record))
            return ENDPOINT_MALFORMED;
        int refusal = take_record(end, &record);
        if (end->status == ENDPOINT_FAILED)
            return end->reason;
        if (refusal == ENDPOINT_NOT_AUTHENTIC || !result)
            result = refusal;
    } while (datagram.left);
    /* A repeated flight may bring the very message that was missing. */
    bool has_advanced = end->awaited != awaited || end->status != status;
    return result == ENDPOINT_REPLAYED && has_advanced ? ENDPOINT_OK : result;
}

int endpoint_timeout(endpoint *end)
{
    if (!endpoint_patience(end))
        return ENDPOINT_OK;
    if (end->tries == MOST_TRIES)
        return dtls_fail(end, end->saw_bad_tag ? ENDPOINT_NOT_AUTHENTIC : ENDPOINT_NO_ANSWER);
    end->tries++;
    end->due = end->flight;
    return ENDPOINT_OK;
}

int endpoint_patience(const endpoint *end)
{
    if (end->status != ENDPOINT_RUNNING || end->flight == DTLS_NOTHING)
        return 0;
    int doubled = 1 << (end->tries - 1);
    return doubled < MOST_PATIENCE ? doubled : MOST_PATIENCE;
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
    memcpy(key, end->write_keys, sizeof end->write_keys);
    return sizeof end->write_keys;
}
