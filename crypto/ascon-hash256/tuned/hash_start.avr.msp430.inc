/* Where Ascon-Hash256 starts, in the two forms that sponge_hash.inc takes. */
.macro set_initial_value
    set_state_byte 0, 0x02
    set_state_byte 2, 0xcc
    set_state_byte 4, 0x01
    set_state_byte 5, 0x08
.endm

.macro permuted_initial_value
    .long 0xe934d681, 0x9b1e5494
    .long 0x333751d2, 0x4bc3a01e
    .long 0x6b34b81a, 0xae65396c
    .long 0xd56a4db3, 0x3c7fd4a4
    .long 0x06c5976d, 0x1a5c4649
.endm
