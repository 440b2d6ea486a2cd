/* The mode of ACE, SPIX and WAGE on the AVR. Besides sponge_permute, a scheme supplies:
 *
 *   duplex_load    key (X) and nonce (r7:r6) into a zeroed state
 *   duplex_finish  brings the tag to the first 16 bytes of the state */
#include "sponge_aead.inc"

aead_begin
    far_call duplex_load
    clr r22
    far_call sponge_permute
    far_call duplex_absorb_key
    aead_absorb_associated_data
    aead_crypt_message CLOSE
    far_call duplex_absorb_key
    far_call duplex_finish
aead_end

function duplex_absorb_key
    load_pair 26, FRAME_KEY
    ldi r24, KEY_BYTES
    clr r25
    clr r22
    far_jump sponge_stream
end_function duplex_absorb_key
