/* Constructions 1 and 2 of Yi, Gong and Mandal, for ACE, SPIX and WAGE. */
#include <string.h>

#include "bytes.h"
#include "duplex.h"
#include "lwc_keys.h"

#define BLOCK DUPLEX_BLOCK_BYTES
#define PTK_BLOCKS 6

static void absorb_key(duplex_state *state, const uint8_t *key)
{
    duplex_absorb(state, key, DOMAIN_KEY);
    duplex_absorb(state, key + BLOCK, DOMAIN_KEY);
}

void lwc_kdf(uint8_t *ptk, const uint8_t *pmk, const uint8_t *shares)
{
    duplex_state state;

    /* The nonce is built in the output, which saves 16 bytes of stack. */
    memcpy(ptk, shares, BLOCK);
    memcpy(ptk + BLOCK, shares + LWC_SHARE_BYTES, BLOCK);
    duplex_start(&state, pmk, ptk);
    absorb_key(&state, pmk);
    for (uint8_t i = 0; i < PTK_BLOCKS; i++, ptk += BLOCK) {
        uint8_t key_number = i / 2 + 1; /* also its domain, and its block of each share */
        const uint8_t *block = shares + i % 2 * LWC_SHARE_BYTES + key_number * BLOCK;
        duplex_rate(&state, ptk);
        xor_bytes(ptk, block, BLOCK);
        if (i < PTK_BLOCKS - 1)
            duplex_absorb(&state, block, key_number);
    }
}

void lwc_mic(uint8_t *mic, const uint8_t *kck, const uint8_t *counter, const uint8_t *message,
             size_t length)
{
    duplex_state state;

    /* The output holds first the nonce, then the padded block. */
    memset(mic, 0, BLOCK);
    memcpy(mic + BLOCK, counter, LWC_COUNTER_BYTES);
    duplex_start(&state, kck, mic);
    absorb_key(&state, kck);
    for (; length >= BLOCK; length -= BLOCK, message += BLOCK)
        duplex_absorb(&state, message, DOMAIN_ASSOCIATED_DATA);
    for (size_t i = 0; i < length; i++)
        mic[i] = message[i];
    mic[length] = 0x80;
    duplex_absorb(&state, mic, DOMAIN_ASSOCIATED_DATA);
    absorb_key(&state, kck);
    duplex_tag(&state, mic);
}

/* The paper gives the first two MICs the same counter. */
uint8_t lwc_counter_offset(uint8_t which)
{
    return which == LWC_MIC_ALL;
}
