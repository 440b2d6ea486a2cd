/* The key derivation and integrity code of Yi, Gong and Mandal's handshakes.
 * lwc-keys-paper and lwc-keys-generic each implement them. Outputs do not overlap inputs. */
#ifndef LWC_KEYS_H
#define LWC_KEYS_H

#include <stddef.h>
#include <stdint.h>

#include "api.h"

#define LWC_KEY_BYTES (CRYPTO_KEYBYTES)
#define LWC_MIC_BYTES (CRYPTO_ABYTES)
#define LWC_PTK_BYTES (3 * LWC_KEY_BYTES) /* KCK, KEK, TK */
#define LWC_SHARE_BYTES 32                /* what each side puts into the KDF */
#define LWC_COUNTER_BYTES 8               /* big-endian */

/* `shares` is the server's, then the client's. */
void lwc_kdf(uint8_t *ptk, const uint8_t *pmk, const uint8_t *shares);

/* The message has at least one byte. */
void lwc_mic(uint8_t *mic, const uint8_t *kck, const uint8_t *counter, const uint8_t *message,
             size_t length);

enum { LWC_MIC_A, LWC_MIC_S, LWC_MIC_ALL };

/* How far above the replay counter the counter of this MIC is. */
uint8_t lwc_counter_offset(uint8_t which);

#endif
