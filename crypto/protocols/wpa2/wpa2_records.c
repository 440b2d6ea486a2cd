/* Data frames between a station and its access point, under the installed keys. */
#include <string.h>

#include "wire.h"
#include "wpa2.h"

enum { RECEIVER = 4, TRANSMITTER = 10, PLAIN_HEADER_BYTES = 24, QOS_HEADER_BYTES = 26 };
enum { DATA = 0x08, QOS_DATA = 0x88, TO_DS = 0x01, FROM_DS = 0x02, ORDER = 0x80, GROUP_BIT = 1 };

/* Both directions share one key, and only the transmitter's address keeps their nonces apart. So
 * a frame that names the wrong transmitter is neither sent nor accepted. */
static int choose_key(endpoint *end, wifi_key **key, int sender, const uint8_t *header,
                      size_t length)
{
    if (end->status != ENDPOINT_ESTABLISHED)
        return ENDPOINT_NO_KEY;
    if (!(length == PLAIN_HEADER_BYTES && header[0] == DATA) &&
        !(length == QOS_HEADER_BYTES && header[0] == QOS_DATA))
        return ENDPOINT_MALFORMED;
    if ((header[1] & (TO_DS | FROM_DS | ORDER)) != (sender == ENDPOINT_CLIENT ? TO_DS : FROM_DS) ||
        memcmp(header + TRANSMITTER, end->addresses[sender], WPA2_ADDRESS_BYTES) != 0)
        return ENDPOINT_UNEXPECTED;
    bool is_group = sender == ENDPOINT_SERVER && header[RECEIVER] & GROUP_BIT;
    *key = is_group ? &end->group : &end->pairwise;
    return is_group && !end->has_group_key ? ENDPOINT_NO_KEY : ENDPOINT_OK;
}

static int as_endpoint_result(int result)
{
    switch (result) {
    case WIFI_MALFORMED:
        return ENDPOINT_MALFORMED;
    case WIFI_OTHER_KEY:
        return ENDPOINT_UNEXPECTED;
    case WIFI_REPLAYED:
        return ENDPOINT_REPLAYED;
    case WIFI_FORGED:
        return ENDPOINT_NOT_AUTHENTIC;
    case WIFI_NUMBERS_USED_UP:
        return ENDPOINT_EXHAUSTED;
    default:
        return result;
    }
}

int endpoint_protect(endpoint *end, uint8_t *record, const uint8_t *message, size_t length,
                     const uint8_t *ad, size_t ad_length)
{
    uint8_t frame[ENDPOINT_MOST_FRAME_BYTES - WIFI_OVERHEAD_BYTES];
    wifi_key *key;
    int refusal = choose_key(end, &key, end->role, ad, ad_length);

    if (refusal)
        return refusal;
    if (length > sizeof frame - ad_length)
        return ENDPOINT_TOO_LONG;
    put(put(frame, ad, ad_length), message, length);
    return as_endpoint_result(wifi_protect(key, record, frame, ad_length + length));
}

int endpoint_open(endpoint *end, uint8_t *message, const uint8_t *record, size_t length,
                  size_t ad_length)
{
    wifi_key *key;

    if (length > ENDPOINT_MOST_FRAME_BYTES)
        return ENDPOINT_TOO_LONG;
    if (length < ad_length)
        return ENDPOINT_MALFORMED;
    int result = choose_key(end, &key, !end->role, record, ad_length);
    if (result == ENDPOINT_OK)
        result = as_endpoint_result(wifi_unprotect(key, message, record, length));
    if (result < 0)
        return result;
    memmove(message, message + ad_length, (size_t)result - ad_length);
    return result - (int)ad_length;
}
