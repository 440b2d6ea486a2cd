/* SPIX loads its key and nonce, and gives its tag, as ACE does. */
#include "simeck_duplex.inc"
