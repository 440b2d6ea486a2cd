/* ACE loads its key and nonce, and gives its tag, as SPIX does. */
#include "simeck_duplex.inc"
