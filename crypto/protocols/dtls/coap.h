/* A confirmable CoAP GET and the answer that rides in its acknowledgement (RFC 7252). */
#ifndef COAP_H
#define COAP_H

#include "wire.h"

enum { COAP_MOST_PATH_BYTES = 32, COAP_MOST_TOKEN_BYTES = 8 };
enum { COAP_MOST_ANSWER_OVERHEAD_BYTES = 4 + COAP_MOST_TOKEN_BYTES + 1 };
enum { COAP_CONTENT = 0x45, COAP_BAD_OPTION = 0x82, COAP_NOT_FOUND = 0x84, COAP_BAD_METHOD = 0x85 };

/* What ties an answer to its request. */
typedef struct {
    uint16_t id;
    bool is_confirmable;
    uint8_t token_length, token[COAP_MOST_TOKEN_BYTES];
} coap_exchange;

/* A path is segments parted by slashes, with none in front. Both return the end of the message. */
uint8_t *coap_put_get(uint8_t *out, const coap_exchange *exchange, const uint8_t *path,
                      size_t length);
uint8_t *coap_put_answer(uint8_t *out, const coap_exchange *exchange, uint8_t code,
                         const uint8_t *content, size_t length);

/* Returns the code to answer with, if `path` is the only resource; 0 if this is no request. */
uint8_t coap_take_request(reader *message, coap_exchange *exchange, const uint8_t *path,
                          size_t length);

/* Returns the answer's code and leaves the reader at its payload; 0 if it is not the answer. */
uint8_t coap_take_answer(reader *message, const coap_exchange *exchange);

#endif
