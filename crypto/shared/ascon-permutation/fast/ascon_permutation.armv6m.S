/* The Ascon permutation for ARMv6-M, unrolled; ascon_words.h has the convention.
 *
 * Only low registers can compute. A round starts with the low halves of the five words in r0 to r4
 * and the high halves in r8 to r12, and they change places twice. Bit interleaving would save about a
 * tenth of a round, which the AEAD would lose again on converting its data. */
#include "thumb_macros.inc"

.macro substitute x0, x1, x2, x3, x4, a, b, c
    eors    \x0, \x4
    eors    \x4, \x3
    eors    \x2, \x1
    movs    \a, \x1
    bics    \a, \x0
    movs    \b, \x0
    bics    \b, \x4
    movs    \c, \x2
    bics    \c, \x1
    eors    \x0, \c
    movs    \c, \x3
    bics    \c, \x2
    eors    \x1, \c
    movs    \c, \x4
    bics    \c, \x3
    eors    \x2, \c
    eors    \x3, \b
    eors    \x4, \a
    eors    \x1, \x0
    eors    \x0, \x4
    eors    \x3, \x2
    mvns    \x2, \x2
.endm

/* `free` takes the half that waits in `parked`, and `leaving` waits there in its place. */
.macro exchange free, parked, leaving
    mov     \free, \parked
    mov     \parked, \leaving
.endm

/* r6:r7 = x ^ x >>> count, from the high half in `high` and the low one in `parked`. */
.macro first_rotation low, high, parked, count
    mov     \low, \parked
    .if \count < 32
    lsrs    r6, \low, #\count
    lsls    r7, \high, #32 - \count
    eors    r6, r7
    eors    r6, \low
    lsls    r7, \low, #32 - \count
    lsrs    \low, \high, #\count
    .else
    lsrs    r6, \high, #\count - 32
    lsls    r7, \low, #64 - \count
    eors    r6, r7
    eors    r6, \low
    lsrs    r7, \low, #\count - 32
    lsls    \low, \high, #64 - \count
    .endif
    eors    r7, \low
    eors    r7, \high
.endm

/* x ^= (a, b) >>> count. The low half comes to `low`, and the high half waits in `parked`. */
.macro second_rotation low, high, parked, a, b, count
    lsrs    \low, \b, #\count
    eors    \high, \low
    lsls    \low, \a, #32 - \count
    eors    \high, \low
    lsrs    \a, \a, #\count
    lsls    \b, \b, #32 - \count
    exchange \low, \parked, \high
    eors    \low, \a
    eors    \low, \b
.endm

.macro diffuse low, high, parked, near, far
    first_rotation \low, \high, \parked, (\far - \near)
    .if \near < 32
    second_rotation \low, \high, \parked, r6, r7, \near
    .else
    second_rotation \low, \high, \parked, r7, r6, (\near - 32)
    .endif
.endm

.macro rounds constants:vararg
    .irp constant, \constants
    movs    r5, #\constant
    eors    r2, r5
    substitute r0, r1, r2, r3, r4, r5, r6, r7
    exchange r5, r8, r0
    exchange r0, r9, r1
    exchange r1, r10, r2
    exchange r2, r11, r3
    exchange r3, r12, r4
    substitute r5, r0, r1, r2, r3, r4, r6, r7
    diffuse r4, r3, r12, 7, 41
    diffuse r3, r2, r11, 10, 17
    diffuse r2, r1, r10, 1, 6
    diffuse r1, r0, r9, 39, 61
    diffuse r0, r5, r8, 19, 28
    .endr
.endm

.macro each_word action
    \action r0, r8
    \action r1, r9
    \action r2, r10
    \action r3, r11
    \action r4, r12
.endm

.macro load_word low, parked
    ldm     r7!, {\low, r5}
    mov     \parked, r5
.endm

.macro store_word low, parked
    mov     r5, \parked
    stm     r7!, {\low, r5}
.endm

/* lr keeps the address of the state. */
.macro enter
    save_registers
    mov     lr, r0
    movs    r7, r0
    each_word load_word
.endm

function ascon_permute_8, ascon_permute
    enter
    b       .Llast_eight
end_function ascon_permute_8

function ascon_permute_12, ascon_permute
    enter
    rounds  0xf0, 0xe1, 0xd2, 0xc3
.Llast_eight:
    rounds  0xb4, 0xa5, 0x96, 0x87, 0x78, 0x69, 0x5a, 0x4b
    mov     r7, lr
    each_word store_word
    restore_and_return
end_function ascon_permute_12
