#include "ascon_words.h"
#include "featherbench.h"

void crypto_permutation(uint8_t *bytes)
{
    ascon_state state;

    if (is_aligned(bytes)) {
        ascon_permute_12((ascon_state *)bytes);
        return;
    }
    load_halves(state.halves, bytes, 10);
    ascon_permute_12(&state);
    store_halves(bytes, state.halves, 10);
}
