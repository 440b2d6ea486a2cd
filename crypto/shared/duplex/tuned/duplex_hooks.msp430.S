/* The functions of duplex.h, for C code that builds on the tuned MSP430 permutations. */
#include "sponge_macros.inc"

function duplex_start
    save_registers
    mov r12, r4
    mov #STATE_BYTES / 2, r11
1:  clr 0(r12)
    incd r12
    dec r11
    jnz 1b
    call #duplex_load
    clr r15
    call #sponge_permute
    restore_registers
    ret
end_function duplex_start

function duplex_absorb
    save_registers
    mov r12, r4
    mov.b r14, r15
    mov #RATE_BYTES, r14
    call #sponge_stream
    restore_registers
    ret
end_function duplex_absorb

function duplex_rate
    mov r4, r15
    mov r12, r4
    mov r13, r12
    copy_rate
    mov r15, r4
    ret
end_function duplex_rate

/* duplex_finish spoils the state, so it gets a copy. */
function duplex_tag
    save_registers
    push r13
    sub #STATE_BYTES, sp
    mov sp, r4
    mov r12, r13
    mov r4, r12
    copy STATE_BYTES
    call #duplex_finish
    mov STATE_BYTES(sp), r12
    mov r4, r13
    copy TAG_BYTES
    add #STATE_BYTES + 2, sp
    restore_registers
    ret
end_function duplex_tag
