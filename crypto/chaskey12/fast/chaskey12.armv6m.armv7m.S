/* Chaskey-12, with its state in r0 to r3 for the whole message. */
#include "thumb.inc"
#include "chaskey12_permutation.inc"

#define NEXT r8
#define LAST_BLOCK r9
#define LAST_KEY r10
#define LAST_BYTES r11

function crypto_mac_setup
    push    {r4-r7, lr}
    movs    r7, r0
    movs    r6, r1
    take_words movs, r0, r1, r2, r3, r6, r4, r5
    stm     r7!, {r0-r3}
    movs    r5, #0x87
    .rept 2
    asrs    r4, r3, #31
    ands    r4, r5
    adds    r0, r0
    adcs    r1, r1
    adcs    r2, r2
    adcs    r3, r3
    eors    r0, r4
    stm     r7!, {r0-r3}
    .endr
    pop     {r4-r7, pc}
end_function crypto_mac_setup

.macro add_aligned_block address
    ldm     \address, {r4-r7}
    eors    r0, r4
    eors    r1, r5
    eors    r2, r6
    eors    r3, r7
.endm

.macro add_last_key
    mov     r4, LAST_KEY
    add_aligned_block r4
.endm

function crypto_mac
    mov     r12, r0
    movs    r0, r1
    save_r0_and_registers
    /* The last block has 1 to 16 bytes, or none if the message is empty. */
    movs    r4, r3
    beq     1f
    subs    r4, #1
    lsrs    r4, #4
    lsls    r4, #4
1:  subs    r3, r4
    mov     LAST_BYTES, r3
    adds    r4, r2
    mov     LAST_BLOCK, r4
    mov     NEXT, r2
    mov     r4, r12
    ldm     r4!, {r0-r3}
    mov     LAST_KEY, r4

.Lnext_block:
    mov     r6, NEXT
    cmp     r6, LAST_BLOCK
    bne     .Lwhole_block
    mov     r7, LAST_BYTES
    cmp     r7, #16
    bne     .Lpadded_block
    add_last_key
    mov     r6, NEXT
    b       .Lwhole_block

.Lpadded_block:
    movs    r4, #0
    movs    r5, #0
    push    {r4, r5}
    push    {r4, r5}
    mov     r5, sp
    movs    r4, #1
    b       2f
1:  ldrb    r4, [r6, r7]
2:  strb    r4, [r5, r7]
    subs    r7, #1
    bpl     1b
    add_aligned_block r5
    add     sp, #16
    movs    r4, #16
    add     LAST_KEY, r4
    add     NEXT, r4
    add_last_key
    b       .Lpermute

.Lwhole_block:
    take_words eors, r0, r1, r2, r3, r6, r4, r5
    mov     NEXT, r6
.Lpermute:
    permute
    cmp     NEXT, LAST_BLOCK
    bhi     .Ldone
    beq     1f
    mov     r6, NEXT
    b       .Lwhole_block
1:  b       .Lnext_block

.Ldone:
    add_last_key
    pop     {r4}
    store_words r0, r1, r2, r3, r4, r5
    restore_and_return
end_function crypto_mac
