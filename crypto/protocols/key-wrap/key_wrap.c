#include "key_wrap.h"

#include <string.h>

#include "aes_inverse.h"
#include "bytes.h"
#include "cipher_context.h"
#include "featherbench.h"

enum { PIECE = KEY_WRAP_PIECE_BYTES, PASSES = 6, INTEGRITY_BYTE = 0xA6 };

void key_wrap(const uint8_t *kek, uint8_t *data, size_t length)
{
    uint64_t context[CIPHER_CONTEXT_BYTES / 8];
    _Alignas(4) uint8_t block[16];
    uint8_t step = 0;

    crypto_cipher_setup(context, kek);
    memset(block, INTEGRITY_BYTE, PIECE);
    for (unsigned pass = 0; pass < PASSES; pass++)
        for (uint8_t *piece = data + PIECE; piece < data + length; piece += PIECE) {
            memcpy(block + PIECE, piece, PIECE);
            crypto_cipher_encrypt(context, block, block);
            block[PIECE - 1] ^= ++step;
            memcpy(piece, block + PIECE, PIECE);
        }
    memcpy(data, block, PIECE);
}

int key_unwrap(const uint8_t *kek, uint8_t *data, size_t length)
{
    aes_inverse_key key;
    _Alignas(4) uint8_t block[16];
    uint8_t step = (uint8_t)(PASSES * (length / PIECE - 1));

    aes_inverse_setup(&key, kek);
    memcpy(block, data, PIECE);
    for (unsigned pass = 0; pass < PASSES; pass++)
        for (uint8_t *piece = data + length - PIECE; piece > data; piece -= PIECE) {
            block[PIECE - 1] ^= step--;
            memcpy(block + PIECE, piece, PIECE);
            aes_inverse(&key, block);
            memcpy(piece, block + PIECE, PIECE);
        }
    memset(data, INTEGRITY_BYTE, PIECE);
    return release_if_authentic(block, data, PIECE, data + PIECE, length - PIECE);
}
