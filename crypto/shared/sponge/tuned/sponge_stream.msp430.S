/* Moves data through the rate, for every tuned sponge on the MSP430. */
#include "sponge_macros.inc"

#define position r5
#define count r6
#define data r7
#define rate r8
#define output r12
#define input r13
#define length r14
#define flags r15

#define RATE(index) 0 + RATE_OFFSET(index)(r4)

.macro absorb_byte index
    mov.b @input+, data
    xor.b data, RATE(\index)
.endm

.macro encrypt_byte index
    mov.b @input+, data
    xor.b RATE(\index), data
    mov.b data, RATE(\index)
    mov.b data, \index(output)
.endm

.macro decrypt_byte index
    mov.b @input+, data
    mov.b RATE(\index), rate
    mov.b data, RATE(\index)
    xor.b data, rate
    mov.b rate, \index(output)
.endm

.macro whole_block operation
    .irp index, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    .if \index < RATE_BYTES
    \operation \index
    .endif
    .endr
.endm

/* Takes output, input, length and flags. Permutes after each full block. */
function sponge_stream
.Lblock:
#if SPONGE_FAST
    cmp #RATE_BYTES, length
    jhs .Lwhole_block
#endif
    mov r4, position
    mov #RATE_BYTES, count
.Lbyte:
    sub #1, length
    jlo .Llast_block
    mov.b @input+, data
    xor.b data, 0(position)
#ifdef TAG_OFFSET
    bit #OUTPUT, flags
    jz 1f
    mov.b @position, 0(output)
    inc output
    bit #DECRYPT, flags
    jz 1f
    mov.b data, 0(position)
#endif
1:  inc position
    dec count
#if RATE_GAP
    cmp #RATE_BYTES / 2, count
    jne 2f
    add #RATE_GAP, position
2:  tst count
#endif
    jnz .Lbyte

.Lpermute:
    .irp kept, output, input, length, flags
    push \kept
    .endr
    call #sponge_permute
    .irp kept, flags, length, input, output
    pop \kept
    .endr
    jmp .Lblock

.Llast_block:
    bit #PAD, flags
    jz 3f
    xor.b #PAD_BYTE, 0(position)
3:  bit #CLOSE, flags
    jz 4f
    br #sponge_permute
4:  ret

#if SPONGE_FAST
.Lwhole_block:
    sub #RATE_BYTES, length
#ifdef TAG_OFFSET
    bit #OUTPUT, flags
    jz .Labsorb_block
    bit #DECRYPT, flags
    jnz .Ldecrypt_block
    whole_block encrypt_byte
    add #RATE_BYTES, output
    jmp .Lpermute
.Ldecrypt_block:
    whole_block decrypt_byte
    add #RATE_BYTES, output
    jmp .Lpermute
.Labsorb_block:
#endif
    whole_block absorb_byte
    jmp .Lpermute
#endif
end_function sponge_stream

/* See the macro `copy`. */
function sponge_copy
1:  move_next_byte 13, 0, 12
    inc r12
    dec r11
    jnz 1b
    ret
end_function sponge_copy
