/* Each table starts a 256-byte page of flash, so a cell is the low byte of its entry's address. */
#include "sponge_macros.inc"

#include "wage_table_values.inc"

flash_table wage_sb
    .balign 256
    sb_table .byte
    .balign 256
    .global wage_wgp
wage_wgp:
    wgp_table .byte
