/* Load and tag of ACE and SPIX on the AVR: their layouts make both plain copies. */
#include "sponge_macros.inc"

function duplex_load
    movw r30, r28
    copy KEY_BYTES
    movw r26, r6
    copy NONCE_BYTES
#if SPONGE_FAST
    jmp simeck_interleave_capacity
#else
    ret
#endif
end_function duplex_load

function duplex_finish
#if SPONGE_FAST
    jmp simeck_restore_capacity
#else
    ret
#endif
end_function duplex_finish
