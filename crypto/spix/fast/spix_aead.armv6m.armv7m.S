/* Where SPIX keeps key, nonce, rate and tag. */
#include "simeck_state.inc"

#define X0 0
#define X1 8
#define X2 16
#define X3 24

duplex_hooks X1, X3, X0, X2
permutation_entry words=4
