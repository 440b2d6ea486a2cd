/* The Ascon permutation as a loop over its rounds, each word as its low and high half.
 *
 * ascon_permute_12 and ascon_permute_8 work on the aligned state at r4, and destroy r0 to r3 and
 * r12. */
#include "ascon_registers.inc"

#define CONSTANT_STEP 0x0f
#define CONSTANT_AFTER_LAST 0x3c

/* (low, high) = (a, b) ^ (c, d) rotated right by `count`, which is not 32. */
.macro xor_rotated low, high, a, b, c, d, count
    .if \count > 32
    xor_rotated \low, \high, \a, \b, \d, \c, (\count - 32)
    .else
    eor     \low, \a, \c, lsr #\count
    eor     \low, \low, \d, lsl #32 - \count
    eor     \high, \b, \d, lsr #\count
    eor     \high, \high, \c, lsl #32 - \count
    .endif
.endm

/* x ^= (x ^ x >>> (far - near)) >>> near */
.macro diffuse low, high, near, far
    xor_rotated r0, r1, \low, \high, \low, \high, (\far - \near)
    xor_rotated \low, \high, \low, \high, r0, r1, \near
.endm

function ascon_permute_12, ascon_permute
    movs    r0, #0xf0
    b       1f
end_function ascon_permute_12

function ascon_permute_8, ascon_permute
    movs    r0, #0xb4
1:  save_registers
    mov     lr, r0
    ldm     r4, {r3-r12}
2:  eor     r7, lr
    substitute FIRST_HALVES
    substitute SECOND_HALVES
    diffuse X0, 19, 28
    diffuse X1, 39, 61
    diffuse X2, 1, 6
    diffuse X3, 10, 17
    diffuse X4, 7, 41
    sub     lr, #CONSTANT_STEP
    cmp     lr, #CONSTANT_AFTER_LAST
    bne     2b
    ldr     r0, [sp]
    stm     r0, {r3-r12}
    restore_and_return
end_function ascon_permute_8

.macro copy_state to, from
    movs    r1, #36
1:  ldr     r2, [\from, r1]
    str     r2, [\to, r1]
    subs    r1, #4
    bpl     1b
.endm

function crypto_permutation
    push    {r4, r5, lr}
    sub     sp, #40
    mov     r4, sp
    mov     r5, r0
    copy_state r4, r5
    bl      ascon_permute_12
    copy_state r5, r4
    add     sp, #40
    pop     {r4, r5, pc}
end_function crypto_permutation
