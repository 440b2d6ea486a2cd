#include "simeck_state.inc"

permutation_entry words=5
