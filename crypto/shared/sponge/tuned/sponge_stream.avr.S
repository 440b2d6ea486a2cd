/* Moves data through the rate, for every tuned sponge on the AVR. */
#include "sponge_macros.inc"

#define data r18
#define rate r19
#define count r20
#define flags r22

.macro absorb_byte offset
    ld data, X+
    ldd rate, Y + \offset
    eor rate, data
    std Y + \offset, rate
.endm

.macro encrypt_byte offset
    absorb_byte \offset
    st Z+, rate
.endm

.macro decrypt_byte offset
    ld data, X+
    ldd rate, Y + \offset
    eor rate, data
    std Y + \offset, data
    st Z+, rate
.endm

.macro whole_block operation
    .set .Lindex, 0
    .rept RATE_BYTES
    \operation (RATE_OFFSET(.Lindex))
    .set .Lindex, .Lindex + 1
    .endr
.endm

/* X: input, Z: output, r25:r24: length, r22: flags. Permutes after each full block. */
function sponge_stream
#if SPONGE_FAST
    sbiw r24, RATE_BYTES
    brsh .Lwhole_block
    adiw r24, RATE_BYTES
#endif
    movw r2, r28
    ldi count, RATE_BYTES
.Lbyte:
    sbiw r24, 1
    brlo .Llast_block
    ld data, X+
    ld rate, Y
    eor rate, data
#ifdef TAG_OFFSET
    sbrc flags, OUTPUT_BIT
    st Z+, rate
    sbrc flags, DECRYPT_BIT
    mov rate, data
#endif
    st Y+, rate
#if RATE_GAP
    cpi count, RATE_BYTES / 2 + 1
    brne 1f
    adiw r28, RATE_GAP
1:
#endif
    dec count
    brne .Lbyte
    movw r28, r2

.Lpermute:
    .irp kept, flags, r24, r25, r26, r27, r30, r31
    push \kept
    .endr
    far_call sponge_permute
    .irp kept, r31, r30, r27, r26, r25, r24, flags
    pop \kept
    .endr
    rjmp sponge_stream

.Llast_block:
    ld rate, Y
    ldi data, PAD_BYTE
    sbrc flags, PAD_BIT
    eor rate, data
    st Y, rate
    movw r28, r2
    sbrs flags, CLOSE_BIT
    ret
    far_jump sponge_permute

#if SPONGE_FAST
.Lwhole_block:
#ifdef TAG_OFFSET
    sbrs flags, OUTPUT_BIT
    rjmp .Labsorb_block
    sbrc flags, DECRYPT_BIT
    rjmp .Ldecrypt_block
    whole_block encrypt_byte
    rjmp .Lpermute
.Ldecrypt_block:
    whole_block decrypt_byte
    rjmp .Lpermute
.Labsorb_block:
#endif
    whole_block absorb_byte
    rjmp .Lpermute
#endif
end_function sponge_stream

/* See the macro `copy`. */
function sponge_copy
    ld r0, X+
    st Z+, r0
    dec r20
    brne sponge_copy
    ret
end_function sponge_copy
