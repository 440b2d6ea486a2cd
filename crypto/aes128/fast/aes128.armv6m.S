/* AES-128 with one table of 1 KiB. The columns are little-endian words in r0 to r3. */
#include "thumb.inc"

#define SUM r4
#define ENTRY r5
#define TABLE r6
#define ONE_ROW_UP r7 /* 24: a rotation right by it moves each byte to the next row */
#define KEYS r12

.macro look_up load, entry, word, row
    .if \row == 0
    uxtb    \entry, \word
    .else
    lsrs    \entry, \word, #8 * \row
    .if \row < 3
    uxtb    \entry, \entry
    .endif
    .endif
    lsls    \entry, #2
    \load   \entry, [TABLE, \entry]
.endm

.macro add_row load, word, row
    rors    SUM, ONE_ROW_UP
    look_up \load, ENTRY, \word, \row
    eors    SUM, ENTRY
.endm

/* Row n of SUM comes from the nth of the old columns. `load` is ldr for a whole round, and ldrb,
 * with TABLE moved to the S-box, for the last. */
.macro column load, row0, row1, row2, row3
    look_up \load, SUM, \row3, 3
    add_row \load, \row2, 2
    add_row \load, \row1, 1
    add_row \load, \row0, 0
.endm

.macro round load
    column  \load, r0, r1, r2, r3
    mov     r8, SUM
    column  \load, r1, r2, r3, r0
    mov     r9, SUM
    column  \load, r2, r3, r0, r1
    mov     r10, SUM
    column  \load, r3, r0, r1, r2
    mov     ENTRY, KEYS
    ldm     ENTRY!, {r0-r3}
    mov     KEYS, ENTRY
    eors    r3, SUM
    mov     SUM, r8
    eors    r0, SUM
    mov     SUM, r9
    eors    r1, SUM
    mov     SUM, r10
    eors    r2, SUM
.endm

function crypto_cipher_setup
    push    {r4-r7, lr}
    movs    r7, r0
    movs    r6, r1
    take_words movs, r0, r1, r2, r3, r6, r4, r5
    stm     r7!, {r0-r3}
    ldr     TABLE, =aes_column_table + 1
    .set constant, 1
    .rept 10
    look_up ldrb, SUM, r3, 0
    .irp row, 3, 2, 1
    lsls    SUM, #8
    look_up ldrb, ENTRY, r3, \row
    orrs    SUM, ENTRY
    .endr
    movs    ENTRY, #constant
    eors    SUM, ENTRY
    eors    r0, SUM
    eors    r1, r0
    eors    r2, r1
    eors    r3, r2
    stm     r7!, {r0-r3}
    .set constant, (constant << 1) ^ ((constant >> 7) * 0x11b)
    .endr
    pop     {r4-r7, pc}
end_function crypto_cipher_setup

function crypto_cipher_encrypt
    mov     KEYS, r0
    movs    r0, r1
    save_r0_and_registers
    movs    r6, r2
    mov     r7, KEYS
    ldm     r7!, {r0-r3}
    mov     KEYS, r7
    take_words eors, r0, r1, r2, r3, r6, r4, r5
    adds    r7, #9 * 16
    mov     lr, r7
    ldr     TABLE, =aes_column_table
    movs    ONE_ROW_UP, #24
1:  round   ldr
    cmp     KEYS, lr
    bne     1b
    adds    TABLE, #1
    round   ldrb
    pop     {r4}
    store_words r0, r1, r2, r3, r4, r5
    restore_and_return
end_function crypto_cipher_encrypt
