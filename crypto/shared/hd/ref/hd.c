/* The state is a matrix whose byte row + rows * column is that cell. It grows from 4 x 4 to 6 x 4
 * in round 8 and to 6 x 6 in round 9. */
#include "hd.h"

#include <string.h>

#include "bytes.h"
#include "rijndael.h"

enum { KEY_WORDS = 9, INPUT_BYTES = 16, FIRST_WIDE_ROUND = 8, ROUNDS = 10 };

/* The last two columns of the generator matrix. Its first four are MixColumns, moved up a place. */
static const uint8_t redundancy[4][2] = {{189, 71}, {169, 27}, {192, 209}, {91, 179}};

static uint8_t multiply(uint8_t byte, uint8_t factor)
{
    uint8_t product = 0;
    for (; factor; factor >>= 1, byte = rijndael_times_x(byte))
        if (factor & 1)
            product ^= byte;
    return product;
}

static void encode(uint8_t *column, const uint8_t x[4], unsigned length)
{
    for (unsigned j = 0; j < 4; j++)
        column[j] = x[(j + 1) % 4];
    rijndael_mix_column(column);
    for (unsigned j = 4; j < length; j++) {
        column[j] = 0;
        for (unsigned i = 0; i < 4; i++)
            column[j] ^= multiply(x[i], redundancy[i][j - 4]);
    }
}

void hd_setup(void *context, const uint8_t key[36])
{
    rijndael_expand_key(context, HD_CONTEXT_BYTES, key, KEY_WORDS);
}

void hd_encrypt(const void *context, uint8_t out[HD_OUTPUT_BYTES], const uint8_t in[16])
{
    const uint8_t *round_key = context;
    unsigned rows = 4, columns = 4, size = INPUT_BYTES;
    uint8_t before[HD_OUTPUT_BYTES], row[6];

    memmove(out, in, size);
    xor_bytes(out, round_key, size);
    for (unsigned round = 1; round <= ROUNDS; round++) {
        unsigned new_rows = round < FIRST_WIDE_ROUND ? 4 : 6;
        memcpy(before, out, size);
        round_key += size;
        /* Substitution and transposition: each old row makes a new column. */
        size = 0;
        for (unsigned r = 0; r < rows; r++, size += new_rows) {
            for (unsigned c = 0, i = r; c < columns; c++, i += rows)
                row[c] = rijndael_sbox[before[i]];
            if (round < ROUNDS)
                encode(out + size, row, new_rows);
            else
                memcpy(out + size, row, new_rows);
        }
        columns = rows;
        rows = new_rows;
        xor_bytes(out, round_key, size);
    }
}
