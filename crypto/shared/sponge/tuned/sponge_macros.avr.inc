/* Conventions of the tuned sponge code on the AVR.
 *
 * Only entry points follow the C ABI. Inside them Y points to the state and r1 is zero between
 * routines, and a routine may change every other register unless it says otherwise.
 * sponge_permute takes the flags of sponge.h in r22. */
#include "sponge.h"

#define SPL 0x3d
#define SPH 0x3e
#define SREG 0x3f

/* Pushed by save_registers, with the return address. */
#define SAVED_BYTES 20

.macro function name
    .section .text.\name, "ax", @progbits
    .global \name
    .type \name, @function
\name:
.endm

.macro end_function name
    .size \name, . - \name
.endm

.macro flash_table name
    .section .progmem.\name, "a", @progbits
    .global \name
\name:
.endm

/* Unrolled permutations put other functions beyond the reach of rcall and rjmp. */
.macro far_call name
#if SPONGE_FAST
    call \name
#else
    rcall \name
#endif
.endm

.macro far_jump name
#if SPONGE_FAST
    jmp \name
#else
    rjmp \name
#endif
.endm

.macro save_registers
    .irp number, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29
    push r\number
    .endr
.endm

.macro restore_registers
    .irp number, 29, 28, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
    pop r\number
    .endr
.endm

/* Interrupts return only after the instruction that follows the write to SREG. */
.macro set_stack_pointer low, high
    in r0, SREG
    cli
    out SPH, \high
    out SREG, r0
    out SPL, \low
.endm

/* Pushes a zeroed state and points Y to it. Changes r20. */
.macro push_state
#if SPONGE_FAST
    .rept STATE_BYTES
    push r1
    .endr
#else
    ldi r20, STATE_BYTES
1:  push r1
    dec r20
    brne 1b
#endif
    in r28, SPL
    in r29, SPH
    adiw r28, 1
.endm

/* Drops up to 63 bytes from the stack. Changes r0, r20 and Y. */
.macro drop count
#if SPONGE_FAST
    in r28, SPL
    in r29, SPH
    adiw r28, \count
    set_stack_pointer r28, r29
#else
    ldi r20, \count
1:  pop r0
    dec r20
    brne 1b
#endif
.endm

/* Sets the register pair that starts at number `pair` to an address in the state. */
.macro point_into_state pair, offset
    movw \pair, r28
    .if \offset
    adiw \pair, \offset
    .endif
.endm

.macro point_to_table name
    ldi r30, lo8(\name)
    ldi r31, hi8(\name)
.endm

/* Copies from X to Z and advances both. Changes r0 and r20. */
.macro copy count
    ldi r20, \count
    far_call sponge_copy
.endm

/* Copies the rate to Z and advances Z. Changes r0, r20 and X. */
.macro copy_rate
    movw r26, r28
#if RATE_GAP
    copy RATE_BYTES / 2
    adiw r26, RATE_GAP
    copy RATE_BYTES / 2
#else
    copy RATE_BYTES
#endif
.endm

.macro set_state_byte offset, value
    ldi r20, \value
    std Y + \offset, r20
.endm
