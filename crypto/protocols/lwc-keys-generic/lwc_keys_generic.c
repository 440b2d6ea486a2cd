/* The KDF and the MIC from any AEAD with NIST's interface. */
#include <string.h>

#include "featherbench.h"
#include "lwc_keys.h"

#define BLOCK 8
#define NONCE_BYTES (CRYPTO_NPUBBYTES)

void lwc_kdf(uint8_t *ptk, const uint8_t *pmk, const uint8_t *shares)
{
    uint8_t nonce[NONCE_BYTES] = {0};
    uint8_t sealed[LWC_PTK_BYTES + LWC_MIC_BYTES];
    unsigned long long length;

    for (size_t i = 0; i < BLOCK; i++) {
        nonce[i] ^= shares[i];
        nonce[(BLOCK + i) % NONCE_BYTES] ^= shares[LWC_SHARE_BYTES + i];
    }
    /* The plaintext is built in the output: not every AEAD works in place. */
    memset(ptk, 0, LWC_PTK_BYTES);
    for (size_t i = 0; i < 6; i++)
        memcpy(ptk + i * BLOCK, shares + i % 2 * LWC_SHARE_BYTES + (i / 2 + 1) * BLOCK, BLOCK);
    crypto_aead_encrypt(sealed, &length, ptk, LWC_PTK_BYTES, ptk, 0, NULL, nonce, pmk);
    memcpy(ptk, sealed, LWC_PTK_BYTES);
}

void lwc_mic(uint8_t *mic, const uint8_t *kck, const uint8_t *counter, const uint8_t *message,
             size_t length)
{
    uint8_t nonce[NONCE_BYTES] = {0};
    unsigned long long mic_length;

    memcpy(nonce + NONCE_BYTES - LWC_COUNTER_BYTES, counter, LWC_COUNTER_BYTES);
    crypto_aead_encrypt(mic, &mic_length, message, 0, message, length, NULL, nonce, kck);
}

/* Three counters, since some AEADs lose their authentication key when a nonce repeats. */
uint8_t lwc_counter_offset(uint8_t which)
{
    return which;
}
