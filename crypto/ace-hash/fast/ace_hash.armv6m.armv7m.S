/* ACE-H-256 on the generated absorb_and_permute, which takes a block in r1:r2, returns the rate
 * there, and destroys every other register. */
#include "ace_words.inc"
#include "thumb_macros.inc"

/* The frame begins with the state. */
#define LAST_BLOCK 40
#define OUTPUT 48
#define NEXT_IN 52
#define LEFT 56
#define FRAME_BYTES 60

.macro absorb
    mov     r0, sp
    movs    r3, #0
    bl      absorb_and_permute
.endm

function crypto_hash
    save_registers
    sub     sp, #FRAME_BYTES
    str     r0, [sp, #OUTPUT]
    movs    r4, r1
    movs    r6, r2
    mov     r5, sp
    adr     r7, .Lstart
    .rept 2
    ldm     r7!, {r0-r3}
    stm     r5!, {r0-r3}
    .endr
    ldm     r7!, {r0, r1}
    stm     r5!, {r0, r1}

    b       2f
1:  load_block r1, r2, r4, 0, r7
    adds    r4, #8
    str     r4, [sp, #NEXT_IN]
    str     r6, [sp, #LEFT]
    absorb
    ldr     r4, [sp, #NEXT_IN]
    ldr     r6, [sp, #LEFT]
2:  subs    r6, #8
    bhs     1b

    adds    r6, #8
    add     r0, sp, #LAST_BLOCK
    movs    r1, #0
    str     r1, [r0]
    str     r1, [r0, #4]
    movs    r1, #0x80
    b       4f
3:  ldrb    r1, [r4, r6]
4:  strb    r1, [r0, r6]
    subs    r6, #1
    bhs     3b
    ldm     r0!, {r1, r2}
    rev     r1, r1
    rev     r2, r2

    movs    r6, #0
5:  str     r6, [sp, #LEFT]
    absorb
    ldr     r5, [sp, #OUTPUT]
    ldr     r6, [sp, #LEFT]
    adds    r5, r6
    store_block r1, r2, r5, 0, r7
    movs    r1, #0
    movs    r2, #0
    adds    r6, #8
    cmp     r6, #32
    bne     5b

    movs    r0, #0
    add     sp, #FRAME_BYTES
    restore_and_return
end_function crypto_hash

/* The initial value after its permutation. */
    .balign 4
.Lstart:
    .word   0xb97dda3f, 0x0c5f0eca
    .word   0x65d180d6, 0x49dca18c
    .word   0x662cd1a6, 0x70375875
    .word   0x297db0b0, 0x7273cea8
    .word   0x9971de8a, 0x9a657224
