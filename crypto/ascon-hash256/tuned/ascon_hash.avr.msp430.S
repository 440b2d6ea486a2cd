/* Ascon-Hash256: the common sponge hash on the Ascon permutation. */
#include "sponge_hash.inc"

sponge_hash
