#include <string.h>

#include "ghash.h"

void ghash_setup(ghash_key *key, const uint8_t *subkey)
{
    memcpy(key, subkey, GHASH_KEY_BYTES);
}
