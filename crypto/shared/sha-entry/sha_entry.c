#include "featherbench.h"
#include "sha.h"

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen)
{
    sha_state state;

    if (inlen > UINT32_MAX)
        return -1;
    sha_start(&state);
    sha_update(&state, in, (size_t)inlen);
    sha_finish(&state, out);
    return 0;
}
