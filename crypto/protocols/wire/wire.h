/* Reading and writing big-endian fields. A read past the end gives nothing and spoils the reader,
 * so that a parser need ask only once whether all was there. */
#ifndef WIRE_H
#define WIRE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *next;
    size_t left;
    bool is_spoilt;
} reader;

static inline reader reader_of(const uint8_t *bytes, size_t length)
{
    return (reader){bytes, length, false};
}

static inline bool is_all_read(const reader *from)
{
    return !from->is_spoilt && from->left == 0;
}

static inline uint16_t load_be16(const uint8_t *bytes)
{
    return (uint16_t)((unsigned)bytes[0] << 8 | bytes[1]);
}

const uint8_t *take(reader *from, size_t length); /* NULL past the end */
uint8_t take_8(reader *from);
uint16_t take_16(reader *from);

/* A field that is preceded by its length. */
reader take_vector_8(reader *from);
reader take_vector_16(reader *from);

bool holds(const reader *field, const uint8_t *bytes, size_t length);

/* Copies a length byte and what it counts, if that is from 1 to `most` bytes. */
bool take_vector_into(reader *from, uint8_t *vector, size_t most);

/* Each returns where the next field goes. */
uint8_t *put(uint8_t *out, const void *bytes, size_t length);
uint8_t *put_16(uint8_t *out, size_t value);

#endif
