#include "wifi_frame.h"

#include <stdbool.h>
#include <string.h>

#include "keyed_aead.h"

/* The frame control field's first byte, then its second. */
enum { VERSION_AND_TYPE = 0x0F, MANAGEMENT = 0x00, DATA = 0x08, QOS_SUBTYPE = 0x80 };
enum { BOTH_DS = 0x03, RETRY_POWER_MORE = 0x38, PROTECTED = 0x40, ORDER = 0x80 };

enum { ADDRESS_1 = 4, ADDRESS_2 = 10, SEQUENCE = 22, SHORTEST_HEADER = 24, ADDRESS_BYTES = 6 };
enum { EXTENDED_IV = 0x20, KEY_ID_BYTE = 3, MANAGEMENT_COUNTER = 16 };

/* Where each byte of the big-endian packet number lies in the security header. */
static const uint8_t number_places[WIFI_NUMBER_BYTES] = {7, 6, 5, 4, 1, 0};

struct header {
    size_t length, aad_length;
    uint8_t aad[30];
    uint8_t counter; /* also the flags of CCMP's nonce */
};

/* What may change on a retransmission is masked out of the authenticated data. */
static bool parse(struct header *header, const uint8_t *frame, size_t length)
{
    if (length < SHORTEST_HEADER || length > WIFI_LONGEST_FRAME_BYTES)
        return false;
    bool is_data = (frame[0] & VERSION_AND_TYPE) == DATA;
    bool has_fourth_address = is_data && (frame[1] & BOTH_DS) == BOTH_DS;
    bool has_qos = is_data && frame[0] & QOS_SUBTYPE;
    bool has_ht_control = (has_qos || !is_data) && frame[1] & ORDER;
    size_t qos = SHORTEST_HEADER + (has_fourth_address ? ADDRESS_BYTES : 0);

    header->length = qos + (has_qos ? 2 : 0) + (has_ht_control ? 4 : 0);
    if (length < header->length || !(is_data || (frame[0] & VERSION_AND_TYPE) == MANAGEMENT))
        return false;
    header->counter = has_qos ? frame[qos] & 0x0F : is_data ? 0 : MANAGEMENT_COUNTER;

    /* The duration is left out, so all that follows it lies two bytes earlier. */
    uint8_t *aad = header->aad;
    aad[0] = is_data ? frame[0] & 0x8F : frame[0];
    aad[1] = (frame[1] & ~(RETRY_POWER_MORE | (has_qos ? ORDER : 0))) | PROTECTED;
    memcpy(aad + 2, frame + ADDRESS_1, qos - ADDRESS_1);
    aad[SEQUENCE - 2] &= 0x0F;
    aad[SEQUENCE - 1] = 0;
    header->aad_length = qos - 2;
    if (has_qos) {
        aad[header->aad_length++] = header->counter;
        aad[header->aad_length++] = 0;
    }
    return true;
}

/* GCMP's nonce is CCMP's without its first byte. */
static const uint8_t *make_nonce(uint8_t buffer[13], const struct header *header,
                                 const uint8_t *frame, const uint8_t *number)
{
    buffer[0] = header->counter;
    memcpy(buffer + 1, frame + ADDRESS_2, ADDRESS_BYTES);
    memcpy(buffer + 1 + ADDRESS_BYTES, number, WIFI_NUMBER_BYTES);
    return buffer + 13 - CRYPTO_NPUBBYTES;
}

static bool count_up(uint8_t *number)
{
    for (unsigned i = WIFI_NUMBER_BYTES; i-- > 0;)
        if (number[i] != 0xFF) {
            number[i]++;
            memset(number + i + 1, 0, WIFI_NUMBER_BYTES - 1 - i);
            return true;
        }
    return false;
}

void wifi_install_key(wifi_key *key, const uint8_t *temporal_key, uint8_t id,
                      const uint8_t *last_number)
{
    crypto_aead_setup(key->context, temporal_key);
    key->id = id & 3;
    for (unsigned i = 0; i < WIFI_NUMBER_BYTES; i++)
        key->last_sent[i] = last_number ? last_number[i] : 0;
    for (unsigned i = 0; i < WIFI_REPLAY_COUNTERS; i++)
        memcpy(key->last_accepted[i], key->last_sent, WIFI_NUMBER_BYTES);
}

int wifi_protect(wifi_key *key, uint8_t *out, const uint8_t *frame, size_t length)
{
    struct header header;
    uint8_t nonce[13];

    if (!parse(&header, frame, length) || length > WIFI_LONGEST_FRAME_BYTES - WIFI_OVERHEAD_BYTES)
        return WIFI_MALFORMED;
    if (!count_up(key->last_sent))
        return WIFI_NUMBERS_USED_UP;

    uint8_t *security = out + header.length;
    memcpy(out, frame, header.length);
    out[1] |= PROTECTED;
    security[2] = 0;
    security[KEY_ID_BYTE] = (uint8_t)(EXTENDED_IV | key->id << 6);
    for (unsigned i = 0; i < WIFI_NUMBER_BYTES; i++)
        security[number_places[i]] = key->last_sent[i];
    crypto_aead_seal(key->context, security + WIFI_SECURITY_HEADER_BYTES, frame + header.length,
                     length - header.length, header.aad, header.aad_length,
                     make_nonce(nonce, &header, frame, key->last_sent));
    return (int)length + WIFI_OVERHEAD_BYTES;
}

int wifi_unprotect(wifi_key *key, uint8_t *out, const uint8_t *frame, size_t length)
{
    struct header header;
    uint8_t nonce[13], number[WIFI_NUMBER_BYTES];

    if (!parse(&header, frame, length) || length < header.length + WIFI_OVERHEAD_BYTES)
        return WIFI_MALFORMED;
    const uint8_t *security = frame + header.length;
    if (!(frame[1] & PROTECTED) || !(security[KEY_ID_BYTE] & EXTENDED_IV))
        return WIFI_MALFORMED;
    if (security[KEY_ID_BYTE] >> 6 != key->id)
        return WIFI_OTHER_KEY;
    for (unsigned i = 0; i < WIFI_NUMBER_BYTES; i++)
        number[i] = security[number_places[i]];
    if (memcmp(number, key->last_accepted[header.counter], WIFI_NUMBER_BYTES) <= 0)
        return WIFI_REPLAYED;

    length -= WIFI_OVERHEAD_BYTES;
    if (crypto_aead_open(key->context, out + header.length, security + WIFI_SECURITY_HEADER_BYTES,
                         length - header.length, header.aad, header.aad_length,
                         make_nonce(nonce, &header, frame, number)) != 0)
        return WIFI_FORGED;
    memcpy(key->last_accepted[header.counter], number, WIFI_NUMBER_BYTES);
    memcpy(out, frame, header.length);
    out[1] &= (uint8_t)~PROTECTED;
    return (int)length;
}
