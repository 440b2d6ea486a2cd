/* Conventions of the tuned sponge code on the MSP430.
 *
 * Only entry points follow the C ABI. Inside them r4 points to the state, which is aligned to a
 * word, and a routine may change every other register unless it says otherwise. sponge_permute
 * takes the flags of sponge.h in r15. The caller's buffers are only ever accessed by bytes. */
#include "sponge.h"

/* Pushed by save_registers, with the return address. */
#define SAVED_BYTES 16

/* An argument on the caller's stack, once registers and state are pushed. No operand may begin
 * with a parenthesis: clang's assembler drops such an instruction without a word. */
#define ARGUMENT(offset) offset + STATE_BYTES + SAVED_BYTES(r4)

.macro function name
    .section .text.\name, "ax", @progbits
    .balign 2
    .global \name
    .type \name, @function
\name:
.endm

.macro end_function name
    .size \name, . - \name
.endm

.macro flash_table name
    .section .rodata.\name, "a", @progbits
    .balign 2
    .global \name
\name:
.endm

.macro save_registers
    .irp register, r4, r5, r6, r7, r8, r9, r10
    push \register
    .endr
.endm

.macro restore_registers
    .irp register, r10, r9, r8, r7, r6, r5, r4
    pop \register
    .endr
.endm

/* Pushes a zeroed state and points r4 to it. */
.macro push_state
#if SPONGE_FAST
    .rept STATE_BYTES / 2
    push #0
    .endr
#else
    mov #STATE_BYTES / 2, r4
1:  push #0
    dec r4
    jnz 1b
#endif
    mov sp, r4
.endm

.macro point_into_state register, offset
    mov r4, \register
    .if \offset
    add #\offset, \register
    .endif
.endm

/* Copies bytes from r13 to r12 and advances both. Changes r11. */
.macro copy count
    mov #\count, r11
    call #sponge_copy
.endm

/* Copies the rate to r12 and advances r12. Changes r11 and r13. */
.macro copy_rate
    mov r4, r13
#if RATE_GAP
    copy RATE_BYTES/2
    add #RATE_GAP, r13
    copy RATE_BYTES/2
#else
    copy RATE_BYTES
#endif
.endm

/* mov.b @rSOURCE+, OFFSET(rTARGET), which the assembler refuses. */
.macro move_next_byte source, offset, target
    .word 0x40f0 | \source << 8 | \target, \offset
.endm

.macro set_state_byte offset, value
    mov.b #\value, \offset(r4)
.endm
