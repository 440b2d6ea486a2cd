/* The data phase. A record is the packet number, the associated data, and the AEAD's output. */
#include <string.h>

#include "featherbench.h"
#include "lwc_session.h"

#define NONCE_BYTES (CRYPTO_NPUBBYTES)
#define OVERHEAD_BYTES (LWC_COUNTER_BYTES + LWC_MIC_BYTES)
#define MOST_PAYLOAD_BYTES (ENDPOINT_MOST_FRAME_BYTES - OVERHEAD_BYTES)
#define TRAFFIC_KEY(end) ((end)->ptk + 2 * LWC_KEY_BYTES)
#define IS_PAST_LAST(number) ((number)[0] & 0x80)

/* Twice the packet number plus the sender's role, so that the directions share no nonce. */
static void make_nonce(uint8_t *nonce, const uint8_t *number, uint8_t sender)
{
    uint8_t *low = nonce + NONCE_BYTES - LWC_COUNTER_BYTES;
    uint8_t carry = sender;

    memset(nonce, 0, NONCE_BYTES);
    for (size_t i = LWC_COUNTER_BYTES; i--;) {
        low[i] = (uint8_t)(number[i] << 1 | carry);
        carry = number[i] >> 7;
    }
}

int endpoint_traffic_key(const endpoint *end, uint8_t *key)
{
    if (end->status != ENDPOINT_ESTABLISHED)
        return ENDPOINT_NO_KEY;
    memcpy(key, TRAFFIC_KEY(end), LWC_KEY_BYTES);
    return LWC_KEY_BYTES;
}

int endpoint_protect(endpoint *end, uint8_t *record, const uint8_t *message, size_t length,
                     const uint8_t *ad, size_t ad_length)
{
    uint8_t nonce[NONCE_BYTES];
    unsigned long long sealed_length;

    if (end->status != ENDPOINT_ESTABLISHED)
        return ENDPOINT_NO_KEY;
    if (length > MOST_PAYLOAD_BYTES || ad_length > MOST_PAYLOAD_BYTES - length)
        return ENDPOINT_TOO_LONG;
    if (IS_PAST_LAST(end->next_sent))
        return ENDPOINT_EXHAUSTED;
    make_nonce(nonce, end->next_sent, end->role);
    memcpy(record, end->next_sent, LWC_COUNTER_BYTES);
    lwc_add(end->next_sent, 1);
    record += LWC_COUNTER_BYTES;
    if (ad_length)
        memcpy(record, ad, ad_length);
    crypto_aead_encrypt(record + ad_length, &sealed_length, message, length, record, ad_length,
                        NULL, nonce, TRAFFIC_KEY(end));
    return (int)(LWC_COUNTER_BYTES + ad_length + (size_t)sealed_length);
}

int endpoint_open(endpoint *end, uint8_t *message, const uint8_t *record, size_t length,
                  size_t ad_length)
{
    uint8_t nonce[NONCE_BYTES];
    unsigned long long opened_length;

    if (end->status != ENDPOINT_ESTABLISHED)
        return ENDPOINT_NO_KEY;
    if (length > ENDPOINT_MOST_FRAME_BYTES)
        return ENDPOINT_TOO_LONG;
    if (length < OVERHEAD_BYTES || ad_length > length - OVERHEAD_BYTES || IS_PAST_LAST(record))
        return ENDPOINT_MALFORMED;
    if (memcmp(record, end->lowest_accepted, LWC_COUNTER_BYTES) < 0)
        return ENDPOINT_REPLAYED;
    const uint8_t *ad = record + LWC_COUNTER_BYTES;
    make_nonce(nonce, record, !end->role);
    if (crypto_aead_decrypt(message, &opened_length, NULL, ad + ad_length,
                            length - LWC_COUNTER_BYTES - ad_length, ad, ad_length, nonce,
                            TRAFFIC_KEY(end)))
        return ENDPOINT_NOT_AUTHENTIC;
    memcpy(end->lowest_accepted, record, LWC_COUNTER_BYTES);
    lwc_add(end->lowest_accepted, 1);
    return (int)opened_length;
}
