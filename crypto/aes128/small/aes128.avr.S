/* AES-128 in few bytes, with round keys made on the fly. Y points to the round key. The output
 * holds the state; a round moves it to the 16 bytes above the key, substituted, and back. */

#define CONSTANT r25
#define INDEX r24

.macro next_index by
    subi    INDEX, -\by
    andi    INDEX, 15
.endm

    .section .text.crypto_cipher_encrypt, "ax"
    .balign 2
    .global crypto_cipher_encrypt
    .type crypto_cipher_encrypt, %function
crypto_cipher_encrypt:
    push    r28
    push    r29
    movw    r26, r24
    ldi     CONSTANT, 2                 ; the key twice: the upper copy only makes room
1:  adiw    r26, 16
    ldi     INDEX, 16
2:  ld      r0, -X
    push    r0
    dec     INDEX
    brne    2b
    dec     CONSTANT
    brne    1b
    in      r28, 0x3d
    in      r29, 0x3e
    adiw    r28, 1
    inc     CONSTANT
    movw    r26, r20

.Ladd_key:                              ; from X to the output
    movw    r30, r22
1:  ld      r0, X+
    ld      r18, Y+
    eor     r0, r18
    st      Z+, r0
    next_index 1
    brne    1b
    cpi     CONSTANT, 0x6C
    brne    2f
    rjmp    .Ldone

2:  ldi     r31, hi8(aes_sbox)
1:  movw    r26, r22                    ; ShiftRows takes byte i from 5 * i modulo 16
    add     r26, INDEX
    adc     r27, r1
    ld      r30, X
    lpm     r0, Z
    st      Y+, r0
    next_index 5
    brne    1b
    sbiw    r28, 32

    .irp byte, 18, 19, 20, 21
    ldd     r30, Y + 12 + (\byte - 17) % 4
    lpm     r\byte, Z
    .endr
    eor     r18, CONSTANT
1:  .irp byte, 18, 19, 20, 21
    ld      r0, Y
    eor     r\byte, r0
    st      Y+, r\byte
    .endr
    next_index 4
    brne    1b
    movw    r26, r28
    sbiw    r28, 16
    mov     r30, CONSTANT
    rcall   .Ldouble
    mov     CONSTANT, r30
    cpi     CONSTANT, 0x6C
    breq    .Ladd_key

    movw    r20, r26
.Lcolumn:
    ld      r19, X+                     ; its first byte
    mov     r18, r19                    ; the sum of all four
    .rept 3
    ld      r0, X+
    eor     r18, r0
    .endr
.Lcell:                                 ; from the last upwards; r19 is the old byte below
    ld      r0, -X
    mov     r30, r0
    eor     r30, r19
    mov     r19, r0
    rcall   .Ldouble
    eor     r0, r30
    eor     r0, r18
    st      X, r0
    next_index 4
    brne    .Lcell
    adiw    r26, 4
    mov     r30, r26
    sub     r30, r20
    cpi     r30, 16
    brne    .Lcolumn
    movw    r26, r20
    rjmp    .Ladd_key

.Ldouble:
    lsl     r30
    sbc     r31, r31
    andi    r31, 0x1B
    eor     r30, r31
    ret

.Ldone:
    ldi     INDEX, 32
1:  pop     r0
    dec     INDEX
    brne    1b
    pop     r29
    pop     r28
    ret
    .size crypto_cipher_encrypt, . - crypto_cipher_encrypt
