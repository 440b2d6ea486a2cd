/* Frames, counters, MICs and retransmission. */
#include "lwc_session.h"

#include <string.h>

#include "bytes.h"

int endpoint_bytes(void)
{
    return (int)sizeof(endpoint);
}

/* The only place that resets the packet numbers, so no message can make a nonce repeat. */
int lwc_configure(endpoint *end, int role, const uint8_t *configuration, size_t length)
{
    memset(end, 0, sizeof *end);
    if (length == sizeof end->given && (role == ENDPOINT_CLIENT || role == ENDPOINT_SERVER)) {
        memcpy(&end->given, configuration, sizeof end->given);
        memcpy(end->counter, end->given.first_counter, LWC_COUNTER_BYTES);
        end->role = (uint8_t)role;
        end->reason = lwc_counter_in_range(end->counter) ? ENDPOINT_OK : ENDPOINT_EXHAUSTED;
    } else {
        end->reason = ENDPOINT_BAD_CONFIGURATION;
    }
    if (end->reason != ENDPOINT_OK)
        end->status = ENDPOINT_FAILED;
    return end->reason;
}

bool lwc_same(const uint8_t *first, const uint8_t *second, size_t length)
{
    return memcmp(first, second, length) == 0;
}

bool lwc_is_zero(const uint8_t *bytes, size_t length)
{
    while (length--)
        if (*bytes++)
            return false;
    return true;
}

bool lwc_ends_after(const uint8_t *frame, size_t used)
{
    return lwc_is_zero(frame + used, LWC_FRAME_BYTES - used);
}

void lwc_add(uint8_t *counter, uint8_t amount)
{
    unsigned carry = amount;
    for (size_t i = LWC_COUNTER_BYTES; carry && i--; carry >>= 8) {
        carry += counter[i];
        counter[i] = (uint8_t)carry;
    }
}

/* Below 2^64 - 2, which leaves room for the counters of all three MICs. */
bool lwc_counter_in_range(const uint8_t *counter)
{
    for (size_t i = 0; i < LWC_COUNTER_BYTES - 1; i++)
        if (counter[i] != 0xFF)
            return true;
    return counter[LWC_COUNTER_BYTES - 1] < 0xFE;
}

int lwc_judge_counter(const endpoint *end, const uint8_t *field)
{
    const uint8_t *counter = field + LWC_FIELD_BYTES - LWC_COUNTER_BYTES;
    if (!lwc_is_zero(field, LWC_FIELD_BYTES - LWC_COUNTER_BYTES) || !lwc_counter_in_range(counter))
        return ENDPOINT_MALFORMED;
    if (memcmp(counter, end->given.first_counter, LWC_COUNTER_BYTES) < 0)
        return ENDPOINT_REPLAYED;
    return ENDPOINT_OK;
}

uint8_t *lwc_new_frame(endpoint *end)
{
    end->has_frame = true;
    return memset(end->frame, 0, LWC_FRAME_BYTES);
}

int lwc_repeat(endpoint *end)
{
    end->has_frame = true;
    return ENDPOINT_REPLAYED;
}

bool lwc_may_retry(endpoint *end)
{
    if (end->retries++ < LWC_MOST_RETRIES)
        return true;
    end->status = ENDPOINT_FAILED;
    end->reason = ENDPOINT_NO_ANSWER;
    return false;
}

void lwc_make_mic(const endpoint *end, uint8_t *mic, uint8_t which, size_t covered)
{
    uint8_t counter[LWC_COUNTER_BYTES];

    memcpy(counter, end->counter, LWC_COUNTER_BYTES);
    lwc_add(counter, lwc_counter_offset(which));
    if (which == LWC_MIC_ALL)
        lwc_mic(mic, end->ptk, counter, end->given.suite, LWC_FIELD_BYTES);
    else
        lwc_mic(mic, end->ptk, counter, which == LWC_MIC_A ? SERVER_SHARE(end) : CLIENT_SHARE(end),
                covered);
}

bool lwc_mic_holds(const endpoint *end, const uint8_t *mic, uint8_t which, size_t covered)
{
    uint8_t expected[LWC_MIC_BYTES];

    lwc_make_mic(end, expected, which, covered);
    return release_if_authentic(mic, expected, LWC_MIC_BYTES, NULL, 0) == 0;
}

int endpoint_timeout(endpoint *end)
{
    if (!endpoint_patience(end))
        return ENDPOINT_UNEXPECTED;
    end->has_frame = lwc_may_retry(end);
    return end->reason;
}

int endpoint_next_frame(endpoint *end, uint8_t *frame)
{
    if (!end->has_frame)
        return 0;
    end->has_frame = false;
    memcpy(frame, end->frame, LWC_FRAME_BYTES);
    return LWC_FRAME_BYTES;
}

int endpoint_patience(const endpoint *end)
{
    return end->leads && end->status == ENDPOINT_RUNNING;
}

int endpoint_status(const endpoint *end)
{
    return end->status;
}

int endpoint_reason(const endpoint *end)
{
    return end->reason;
}
