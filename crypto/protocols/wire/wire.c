#include "wire.h"

#include <string.h>

const uint8_t *take(reader *from, size_t length)
{
    if (from->is_spoilt || length > from->left) {
        from->is_spoilt = true;
        from->left = 0;
        return NULL;
    }
    from->left -= length;
    from->next += length;
    return from->next - length;
}

uint8_t take_8(reader *from)
{
    const uint8_t *bytes = take(from, 1);
    return bytes ? *bytes : 0;
}

uint16_t take_16(reader *from)
{
    const uint8_t *bytes = take(from, 2);
    return bytes ? load_be16(bytes) : 0;
}

static reader take_field(reader *from, size_t length)
{
    const uint8_t *bytes = take(from, length);
    return bytes ? reader_of(bytes, length) : *from;
}

reader take_vector_8(reader *from)
{
    return take_field(from, take_8(from));
}

reader take_vector_16(reader *from)
{
    return take_field(from, take_16(from));
}

bool holds(const reader *field, const uint8_t *bytes, size_t length)
{
    return field->left == length && memcmp(field->next, bytes, length) == 0;
}

bool take_vector_into(reader *from, uint8_t *vector, size_t most)
{
    reader field = take_vector_8(from);
    if (field.left == 0 || field.left > most)
        return false;
    vector[0] = (uint8_t)field.left;
    memcpy(vector + 1, field.next, field.left);
    return true;
}

uint8_t *put(uint8_t *out, const void *bytes, size_t length)
{
    memcpy(out, bytes, length);
    return out + length;
}

uint8_t *put_16(uint8_t *out, size_t value)
{
    out[0] = (uint8_t)(value >> 8);
    out[1] = (uint8_t)value;
    return out + 2;
}
