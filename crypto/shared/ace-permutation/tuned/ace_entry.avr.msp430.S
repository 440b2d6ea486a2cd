/* crypto_permutation, for the word order of sponge_shape.h. */
#include "simeck_entry.inc"
