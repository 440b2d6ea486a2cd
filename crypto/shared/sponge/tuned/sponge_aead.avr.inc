/* The NIST LWC entry points of an AEAD on the AVR.
 *
 * A mode is the code between aead_begin and aead_end, which serves both directions. It starts
 * with a zeroed state, the key in X and the nonce in r7:r6, and leaves the tag at TAG_OFFSET. */
#include "sponge_macros.inc"

/* Arguments are kept just above the state. */
#define FRAME_KEY (STATE_BYTES + 0)
#define FRAME_AD (STATE_BYTES + 2)
#define FRAME_AD_LENGTH (STATE_BYTES + 4)
#define FRAME_INPUT (STATE_BYTES + 6)
#define FRAME_OUTPUT (STATE_BYTES + 8)
#define FRAME_LENGTH (STATE_BYTES + 10)
#define FRAME_DIRECTION (STATE_BYTES + 12)
#define FRAME_BYTES (STATE_BYTES + 13)

/* Arguments on the caller's stack, as decryption gets them; encryption has nsec before npub. */
#define STACK_AD_LENGTH (SAVED_BYTES + 1)
#define STACK_NONCE (STACK_AD_LENGTH + 8)
#define STACK_KEY (STACK_NONCE + 2)

.macro load_pair pair, offset
    ldd \pair, Y + \offset
    ldd \pair + 1, Y + \offset + 1
.endm

.macro aead_begin
    .section .text.crypto_aead, "ax", @progbits
    .global crypto_aead_encrypt, crypto_aead_decrypt
    .type crypto_aead_encrypt, @function
    .type crypto_aead_decrypt, @function
crypto_aead_decrypt:
    ldi r31, DECRYPT
    rjmp aead_either_direction
    end_function crypto_aead_decrypt

crypto_aead_encrypt:
    clr r31
    end_function crypto_aead_encrypt

    .type aead_either_direction, @function
aead_either_direction:
    save_registers
    in r28, SPL
    in r29, SPH
    load_pair 14, STACK_AD_LENGTH
    sbrc r31, DECRYPT_BIT
    rjmp 1f
    /* Move the arguments of encryption to where decryption has them. */
    adiw r28, 2
    movw r8, r10
    movw r18, r20
    movw r26, r12
    adiw r26, TAG_BYTES
    rjmp 2f
.Ltoo_short:
    ldi r24, -1
    rjmp .Lreturn
1:  movw r26, r10
    sbiw r26, TAG_BYTES
    brlo .Ltoo_short
    movw r12, r26
2:  push r31
    /* The output length has 64 bits, but no buffer is longer than 16 can say. */
    movw r30, r22
    st Z+, r26
    ldi r20, 7
3:  st Z+, r27
    clr r27
    dec r20
    brne 3b
    load_pair 6, STACK_NONCE
    load_pair 26, STACK_KEY
    .irp number, 13, 12, 25, 24, 19, 18, 15, 14, 9, 8, 27, 26
    push r\number
    .endr
    push_state
.endm

/* Empty associated data is skipped, padding included. */
.macro aead_absorb_associated_data
    load_pair 24, FRAME_AD_LENGTH
    sbiw r24, 0
    breq 1f
    load_pair 26, FRAME_AD
    ldi r22, DOMAIN_ASSOCIATED_DATA | PAD | CLOSE
    far_call sponge_stream
1:
.endm

.macro load_message
    load_pair 26, FRAME_INPUT
    load_pair 30, FRAME_OUTPUT
    load_pair 24, FRAME_LENGTH
    ldd r22, Y + FRAME_DIRECTION
.endm

.macro aead_crypt_message extra_flags=0
    load_message
    ori r22, DOMAIN_MESSAGE | OUTPUT | PAD | \extra_flags
    far_call sponge_stream
.endm

.macro aead_end
    /* Encryption writes the tag and then compares it with itself, so one loop serves both. */
    load_message
    sbrs r22, DECRYPT_BIT
    movw r26, r30
    add r26, r24
    adc r27, r25
#if TAG_OFFSET
    adiw r28, TAG_OFFSET
#endif
    clr r21
    ldi r20, TAG_BYTES
1:  ld r18, Y+
    sbrs r22, DECRYPT_BIT
    st X, r18
    ld r19, X+
    eor r19, r18
    or r21, r19
    dec r20
    brne 1b
    cpse r21, r1
    rjmp 3f
    clr r24
    rjmp 4f
    /* Refused: zero the plaintext. The count ends at -1, which is the result. */
2:  st Z+, r1
3:  sbiw r24, 1
    brsh 2b
4:  drop FRAME_BYTES
.Lreturn:
    mov r25, r24
    restore_registers
    ret
    end_function aead_either_direction
.endm
