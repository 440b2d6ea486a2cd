/* The rounds of WAGE as a loop on the AVR. The cells lie in a window that slides up a buffer on
 * the stack, one byte a round, and is copied back down after every 37. Both tables share one page
 * of flash, which takes the same time at every address. The constants come from their LFSR. */
#include "sponge_macros.inc"

#include "wage_table_values.inc"

#define state r2
#define buffer r4
#define feedback r16
#define s18 r17
#define t r18
#define u r19
#define constant r21
#define rounds r22
#define passes r23

#define BUFFER_BYTES (2 * CELL_COUNT)
#define WGP_OFFSET 0x80
/* Y has already stepped past S0. */
#define S(index) Y + (index) - 1

flash_table wage_tables
    .balign 256
    sb_table .byte
    wgp_table .byte

.macro next_constant
    mov t, constant
    lsr constant
    eor t, constant
    bst t, 0
    bld constant, 6
.endm

.macro look_up_wgp cell
    mov r30, \cell
    ori r30, WGP_OFFSET
    lpm \cell, Z
.endm

/* S(target) ^= SB(S(source)). `tap` is whichever of t and r30 the feedback also takes. */
.macro add_sb target, source, tap
    ldd r30, S(\source)
    ldd t, S(\target)
    .ifnb \tap
    eor feedback, \tap
    .endif
    lpm u, Z
    eor t, u
    std S(\target), t
.endm

function wage_rounds
    movw state, r28
    point_into_state 26, CELL(0)
    in r28, SPL
    in r29, SPH
    subi r28, BUFFER_BYTES
    sbc r29, r1
    set_stack_pointer r28, r29
    adiw r28, 1
    movw buffer, r28
    ldi constant, FIRST_CONSTANT
    ldi passes, WAGE_ROUNDS / CELL_COUNT
.Lpass:
    movw r28, buffer
    movw r30, buffer
    copy CELL_COUNT
    ldi r31, hi8(wage_tables)
    ldd s18, Y + 18
    ldd feedback, Y + 36
    ldi rounds, CELL_COUNT
.Lround:
    look_up_wgp feedback
    ld t, Y+
    lsr t
    sbc u, u
    andi u, OMEGA_FEEDBACK
    eor feedback, t
    eor feedback, u
    .irp tap, 6, 12, 13, 26, 31, 19
    ldd t, S(\tap)
    eor feedback, t
    .endr
    look_up_wgp s18
    eor s18, t
    eor s18, constant
    std S(19), s18
    next_constant
    eor feedback, constant
    next_constant
    add_sb 5, 8, r30
    add_sb 11, 15
    add_sb 24, 27, t
    add_sb 30, 34, t
    std S(37), feedback
    dec rounds
    breq 1f
    rjmp .Lround
1:  movw r26, r28
    dec passes
    breq 2f
    rjmp .Lpass
2:  movw r28, state
    point_into_state 30, CELL(0)
    copy CELL_COUNT
    /* X is now just past the buffer. */
    sbiw r26, 1
    set_stack_pointer r26, r27
    ret
end_function wage_rounds
