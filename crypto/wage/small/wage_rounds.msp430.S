/* The rounds of WAGE as a loop on the MSP430. The cells lie in a window that slides up a buffer on
 * the stack, one byte a round, and is copied back down after every 37. The tables are in flash,
 * which takes the same time at every address. The constants come from their LFSR. */
#include "sponge_macros.inc"

#include "wage_table_values.inc"

#define feedback r5
#define s18 r6
#define t r7
#define u r8
#define constant r9
#define rounds r10
#define window r13
#define passes r14

#define BUFFER_BYTES (2 * CELL_COUNT)
/* The window has already stepped past S0. */
#define S(position) position - 1(window)

flash_table wage_sb
    sb_table .byte
flash_table wage_wgp
    wgp_table .byte

/* The two lowest bits differ just when adding 1 sets bit 1. The constants are no secret. */
.macro next_constant
    mov constant, t
    inc t
    bit #2, t
    jz 1f
    bis #0x80, constant
1:  rra constant
.endm

.macro add_sb target, source
    mov.b S(\source), t
    xor.b wage_sb(t), S(\target)
.endm

function wage_rounds
    sub #BUFFER_BYTES, sp
    point_into_state window, CELL(0)
    mov #FIRST_CONSTANT, constant
    mov #WAGE_ROUNDS / CELL_COUNT, passes
.Lpass:
    mov sp, r12
    copy CELL_COUNT
    mov sp, window
    mov.b 18(window), s18
    mov.b 36(window), feedback
    mov #CELL_COUNT, rounds
.Lround:
    mov.b wage_wgp(feedback), feedback
    mov.b @window+, t
    rra t
    subc u, u
    inv u
    and #OMEGA_FEEDBACK, u
    xor t, feedback
    xor u, feedback
    .irp tap, 6, 12, 13, 24, 26, 30, 31
    xor.b S(\tap), feedback
    .endr
    mov.b wage_wgp(s18), s18
    mov.b S(19), t
    xor t, feedback
    xor t, s18
    xor constant, s18
    mov.b s18, S(19)
    next_constant
    xor constant, feedback
    next_constant
    add_sb 5, 8
    xor t, feedback
    add_sb 11, 15
    add_sb 24, 27
    add_sb 30, 34
    mov.b feedback, S(37)
    dec rounds
    jnz .Lround
    dec passes
    jnz .Lpass
    point_into_state r12, CELL(0)
    copy CELL_COUNT
    add #BUFFER_BYTES, sp
    ret
end_function wage_rounds
