/* The NIST LWC entry points of an AEAD on the MSP430.
 *
 * A mode is the code between aead_begin and aead_end, which serves both directions. It starts
 * with a zeroed state, the key in r13 and the nonce in r14, and leaves the tag at TAG_OFFSET. */
#include "sponge_macros.inc"

/* Arguments on the stack belong to the callee, and no buffer is longer than 16 bits can say. So
 * the upper words of the 64-bit lengths hold the arguments that came in registers. */
#define FRAME_LENGTH ARGUMENT(0)
#define FRAME_OUTPUT ARGUMENT(2)
#define FRAME_INPUT ARGUMENT(4)
#define FRAME_DIRECTION ARGUMENT(6)
#define FRAME_AD ARGUMENT(8)
#define FRAME_AD_LENGTH ARGUMENT(10)
#define FRAME_NONCE ARGUMENT(18)
#define FRAME_KEY ARGUMENT(20)

/* The same before anything is pushed. */
#define STACK_LENGTH 2(sp)
#define STACK_AD 10(sp)
#define STACK_AD_LENGTH 12(sp)

.macro aead_begin
    .section .text.crypto_aead, "ax", @progbits
    .balign 2
    .global crypto_aead_encrypt, crypto_aead_decrypt
    .type crypto_aead_encrypt, @function
    .type crypto_aead_decrypt, @function
crypto_aead_decrypt:
    mov r15, r14
    mov #DECRYPT, r11
    sub #TAG_BYTES, STACK_LENGTH
    mov STACK_LENGTH, r15
    jhs aead_either_direction
    mov #-1, r12
    ret
    end_function crypto_aead_decrypt

crypto_aead_encrypt:
    /* Move the associated data and its length to where decryption has them. */
    mov STACK_AD, STACK_AD_LENGTH
    mov r15, STACK_AD
    clr r11
    mov STACK_LENGTH, r15
    add #TAG_BYTES, r15
    end_function crypto_aead_encrypt

    .type aead_either_direction, @function
aead_either_direction:
    mov r15, 0(r13)
    clr 2(r13)
    clr 4(r13)
    clr 6(r13)
    save_registers
    push_state
    mov r12, FRAME_OUTPUT
    mov r14, FRAME_INPUT
    mov r11, FRAME_DIRECTION
    mov FRAME_KEY, r13
    mov FRAME_NONCE, r14
.endm

/* Empty associated data is skipped, padding included. */
.macro aead_absorb_associated_data
    mov FRAME_AD_LENGTH, r14
    tst r14
    jz 1f
    mov FRAME_AD, r13
    mov #DOMAIN_ASSOCIATED_DATA | PAD | CLOSE, r15
    call #sponge_stream
1:
.endm

.macro load_message
    mov FRAME_OUTPUT, r12
    mov FRAME_INPUT, r13
    mov FRAME_LENGTH, r14
    mov FRAME_DIRECTION, r15
.endm

.macro aead_crypt_message extra_flags=0
    load_message
    bis #DOMAIN_MESSAGE | OUTPUT | PAD | \extra_flags, r15
    call #sponge_stream
.endm

.macro aead_end
    /* Encryption writes the tag and then compares it with itself, so one loop serves both. */
    load_message
    tst r15
    jnz 1f
    mov r12, r13
1:  add r14, r13
#if TAG_OFFSET
    add #TAG_OFFSET, r4
#endif
    mov r12, r7
    clr r12
    mov #TAG_BYTES, r11
2:  mov.b @r4+, r5
    tst r15
    jnz 3f
    mov.b r5, 0(r13)
3:  xor.b @r13+, r5
    bis r5, r12
    dec r11
    jnz 2b
    tst r12
    jz 6f
    /* Refused: zero the plaintext. The count ends at -1, which is the result. */
    mov r14, r12
    jmp 5f
4:  clr.b 0(r7)
    inc r7
5:  sub #1, r12
    jhs 4b
6:  add #STATE_BYTES, sp
    restore_registers
    ret
    end_function aead_either_direction
.endm
