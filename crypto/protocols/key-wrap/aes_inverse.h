/* AES-128 decryption, which only key unwrapping needs. Its table look-ups depend on secrets. */
#ifndef AES_INVERSE_H
#define AES_INVERSE_H

#include <stdint.h>

typedef union {
    uint8_t bytes[176];
    uint32_t words[44];
} aes_inverse_key;

void aes_inverse_setup(aes_inverse_key *key, const uint8_t secret[16]);
void aes_inverse(const aes_inverse_key *key, uint8_t block[16]);

#endif
