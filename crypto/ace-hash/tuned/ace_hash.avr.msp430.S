/* ACE-H-256: the common sponge hash on the ACE permutation. */
#include "sponge_hash.inc"

sponge_hash simeck_interleave_capacity
