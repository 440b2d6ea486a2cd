/* The functions of duplex.h, for C code that builds on the tuned AVR permutations. */
#include "sponge_macros.inc"

function duplex_start
    save_registers
    movw r28, r24
    movw r26, r22
    movw r6, r20
    movw r30, r28
    ldi r20, STATE_BYTES
1:  st Z+, r1
    dec r20
    brne 1b
    far_call duplex_load
    clr r22
    far_call sponge_permute
    restore_registers
    ret
end_function duplex_start

function duplex_absorb
    save_registers
    movw r28, r24
    movw r26, r22
    mov r22, r20
    ldi r24, RATE_BYTES
    clr r25
    far_call sponge_stream
    restore_registers
    ret
end_function duplex_absorb

function duplex_rate
    movw r18, r28
    movw r28, r24
    movw r30, r22
    copy_rate
    movw r28, r18
    ret
end_function duplex_rate

/* duplex_finish spoils the state, so it gets a copy. */
function duplex_tag
    save_registers
    push_state
    push r22
    push r23
    movw r26, r24
    movw r30, r28
    copy STATE_BYTES
    far_call duplex_finish
    pop r31
    pop r30
    movw r26, r28
    copy TAG_BYTES
    drop STATE_BYTES
    restore_registers
    ret
end_function duplex_tag
