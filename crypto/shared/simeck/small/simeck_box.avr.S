/* The Simeck box as a loop on the AVR. A multiplication by 32 gives both parts of a byte's shift
 * by 5 at once. */
#include "sponge_macros.inc"

/* Least significant byte first. */
#define x0 r2
#define x1 r3
#define x2 r4
#define x3 r5
#define y0 r6
#define y1 r7
#define y2 r8
#define y3 r9
#define t0 r16
#define t1 r17
#define t2 r18
#define t3 r19
#define constant r20
#define times_32 r21
#define rounds r22

/* Transforms the big-endian word at Y with the constant at Z, and advances both.
 * Keeps r23 to r27. */
function simeck_box
    .set .Loffset, 0
    .irp byte, x3, x2, x1, x0, y3, y2, y1, y0
    ldd \byte, Y + .Loffset
    .set .Loffset, .Loffset + 1
    .endr
    lpm constant, Z+
    ldi times_32, 32
    ldi rounds, 8
1:  /* t = (x <<< 5 & x) ^ y */
    mul x0, times_32
    movw t0, r0
    mul x2, times_32
    movw t2, r0
    mul x1, times_32
    or t1, r0
    or t2, r1
    mul x3, times_32
    or t3, r0
    or t0, r1
    clr r1
    and t0, x0
    and t1, x1
    and t2, x2
    and t3, x3
    eor t0, y0
    eor t1, y1
    eor t2, y2
    eor t3, y3
    /* y = x, x = x <<< 1 ^ t */
    movw y0, x0
    movw y2, x2
    lsl x0
    rol x1
    rol x2
    rol x3
    adc x0, r1
    eor x0, t0
    eor x1, t1
    eor x2, t2
    eor x3, t3
    /* x ^= FFFFFFFE | the next bit of the constant */
    mov t0, constant
    ori t0, 0xfe
    eor x0, t0
    com x1
    com x2
    com x3
    lsr constant
    dec rounds
    brne 1b
    .irp byte, x3, x2, x1, x0, y3, y2, y1, y0
    st Y+, \byte
    .endr
    ret
end_function simeck_box
