/* Load and tag of ACE and SPIX on the MSP430: their layouts make both plain copies. */
#include "sponge_macros.inc"

function duplex_load
    mov r4, r12
    copy KEY_BYTES
    mov r14, r13
    copy NONCE_BYTES
#if SPONGE_FAST
    br #simeck_interleave_capacity
#else
    ret
#endif
end_function duplex_load

function duplex_finish
#if SPONGE_FAST
    br #simeck_restore_capacity
#else
    ret
#endif
end_function duplex_finish
