/* The mode of ACE, SPIX and WAGE on the MSP430. Besides sponge_permute, a scheme supplies:
 *
 *   duplex_load    key (r13) and nonce (r14) into a zeroed state
 *   duplex_finish  brings the tag to the first 16 bytes of the state */
#include "sponge_aead.inc"

aead_begin
    call #duplex_load
    clr r15
    call #sponge_permute
    call #duplex_absorb_key
    aead_absorb_associated_data
    aead_crypt_message CLOSE
    call #duplex_absorb_key
    call #duplex_finish
aead_end

function duplex_absorb_key
    mov FRAME_KEY, r13
    mov #KEY_BYTES, r14
    clr r15
    br #sponge_stream
end_function duplex_absorb_key
