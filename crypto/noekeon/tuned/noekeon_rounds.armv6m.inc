/* The steps of a Noekeon round. Gamma's NOTs are left undone, so that between rounds words 0 to 2
 * are inverted. Adding the key, which lies in r8 to r11 and comes before Theta, puts that right. */
#include "thumb.inc"
#include "noekeon_constants.inc"

#define T r4
#define U r5

/* Each byte's two neighbours are those that REV and REV16 bring to its place. */
.macro half_theta from, other_from, to, other_to
    movs    T, \from
    eors    T, \other_from
    rev     U, T
    eors    U, T
    rev16   T, T
    eors    U, T
    eors    \to, U
    eors    \other_to, U
.endm

.macro add_key_word word, key
    mov     T, \key
    eors    \word, T
.endm

/* The round constant must be in T. */
.macro keyed_theta a0, a1, a2, a3
    eors    \a0, T
    add_key_word \a0, r8
    add_key_word \a1, r9
    add_key_word \a2, r10
    add_key_word \a3, r11
    half_theta \a0, \a2, \a1, \a3
    half_theta \a1, \a3, \a0, \a2
.endm

.macro rotate_right word, count
    .ifc \count, 1
    rors    \word, r6
    .else
    movs    T, #\count
    rors    \word, T
    .endif
.endm

/* Leaves word 0 in `a3` and word 3 in `a0`. r6 must be 1. */
.macro pi_gamma_pi a0, a1, a2, a3
    rotate_right \a1, 31
    rotate_right \a2, 27
    rotate_right \a3, 30
    movs    T, \a2
    orrs    T, \a3
    eors    \a1, T
    movs    T, \a2
    bics    T, \a1
    eors    \a0, T
    eors    \a2, \a3
    eors    \a2, \a1
    eors    \a2, \a0
    movs    T, \a2
    bics    T, \a0
    eors    \a1, T
    movs    T, \a1
    orrs    T, \a2
    eors    \a3, T
    rotate_right \a1, 1
    rotate_right \a2, 5
    rotate_right \a0, 2
.endm

.macro invert a0, a1, a2
    mvns    \a0, \a0
    mvns    \a1, \a1
    mvns    \a2, \a2
.endm

/* Theta's first half is its own inverse, so a key that has been through it can be added first. */
.macro prepare_key k0, k1, k2, k3
    half_theta \k0, \k2, \k1, \k3
    invert  \k0, \k1, \k2
.endm

/* Leaves the output's address on the stack, and r2 as it was. */
.macro save_registers_and_load_key
    movs    r3, r0
    movs    r0, r1
    save_r0_and_registers
    ldm     r3!, {r4-r7}
    mov     r8, r4
    mov     r9, r5
    mov     r10, r6
    mov     r11, r7
.endm
