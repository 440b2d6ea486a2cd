/* GHASH a byte at a time, by Horner's rule from the last byte. The product is in r2 to r17, and
 * its shift by a byte costs nothing: each table byte is loaded one register further on. */

#define OVERFLOW r0
#define BYTE r19
#define HIGH r18

    .section .text.ghash_times_x, "ax"
    .balign 2
    .global ghash_times_x
    .type ghash_times_x, %function
ghash_times_x:
    movw    r30, r24
    clc
    .rept 16
    ld      r0, Z
    ror     r0
    st      Z+, r0
    .endr
    sbc     r18, r18
    andi    r18, 0xE1
    movw    r30, r24
    ld      r0, Z
    eor     r0, r18
    st      Z, r0
    ret
    .size ghash_times_x, . - ghash_times_x

/* Z = the entry for the top nibble of BYTE, in the table that starts at r22 + 256 * \table. */
.macro entry table
    mov     r30, BYTE
    andi    r30, 0xF0
    ldi     r31, \table
    add     r30, r22
    adc     r31, r23
.endm

    .section .text.ghash_blocks, "ax"
    .balign 2
    .global ghash_blocks
    .type ghash_blocks, %function
ghash_blocks:
    .irp n, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29
    push    r\n
    .endr
    movw    r28, r24                    ; the state
    movw    r26, r20                    ; the data
    movw    r24, r18                    ; the count
.Lblock:
    adiw    r26, 16
    adiw    r28, 16
    clr     r2
    clr     r3
    .irp n, 4, 6, 8, 10, 12, 14, 16
    movw    r\n, r2
    .endr
    ldi     r20, 16
.Lbyte:
    ld      BYTE, -X
    ld      r0, -Y
    eor     BYTE, r0
    mov     OVERFLOW, r17
    entry   0
    .set i, 15
    .rept 15
    ldd     2 + i, Z + i
    eor     2 + i, 1 + i
    .set i, i - 1
    .endr
    ld      r2, Z

    /* The byte that fell out comes back times 1 + x + x^2 + x^7. */
    mov     HIGH, OVERFLOW
    swap    HIGH
    mov     r21, HIGH
    andi    HIGH, 0x0F
    andi    r21, 0xF0
    .rept 3
    lsr     HIGH
    ror     r21
    eor     HIGH, OVERFLOW
    .endr
    eor     r2, HIGH
    eor     r3, r21

    swap    BYTE
    entry   1
    .irp n, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17
    ld      r0, Z+
    eor     r\n, r0
    .endr
    dec     r20
    breq    1f
    rjmp    .Lbyte
1:  .irp n, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17
    std     Y + \n - 2, r\n
    .endr
    adiw    r26, 16
    sbiw    r24, 1
    breq    1f
    rjmp    .Lblock
1:  .irp n, 29, 28, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
    pop     r\n
    .endr
    ret
    .size ghash_blocks, . - ghash_blocks
