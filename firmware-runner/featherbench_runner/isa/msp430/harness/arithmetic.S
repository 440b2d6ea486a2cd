; The multiplications and divisions that clang calls. Each takes the same path for any operands:
; clang also multiplies where the source only shifts and ORs, and those values can be secret.
;
; Each routine gets its first operand in \x and its second in \y, and moves \y to the stack so that
; those registers can accumulate. r4 is a mask, r5 a temporary, r6 the count and r7 a sign.
#include "words.inc"

; \number += the stacked operand, unless r4 is all ones. MOV and BIC leave the carry alone.
.macro add_masked number
  .set offset, 0
  .irp word, \number
        mov     offset(sp), r5
        bic     r4, r5
    .if offset == 0
        add     r5, \word
    .else
        addc    r5, \word
    .endif
    .set offset, offset + 2
  .endr
.endm

.macro negate_if_sign number
        each    "xor r7,", "\number"
        chain   "sub r7,", "subc r7,", "\number"
.endm

; r7 = all ones if \number is negative; \number = its magnitude.
.macro take_sign number
  .irp word, \number
        mov     \word, r7
  .endr
        rla     r7
        subc    r7, r7
        inv     r7
        negate_if_sign "\number"
.endm

.macro set_low_bit lowest, others:vararg
        sub     r4, \lowest
.endm

.macro stack_second_operand bits, y
        each_reversed push, \y
        each    clr, "\y"
        mov     #\bits, r6
.endm

; \y = \x * \y
.macro multiply bits, x, y
        stack_second_operand \bits, "\y"
1:      chain   rla, rlc, "\y"
        chain   rla, rlc, "\x"
        subc    r4, r4
        add_masked "\y"
        dec     r6
        jnz     1b
        add     #\bits / 8, sp
.endm

; \x = the quotient and \y = the remainder of \x / \y
.macro divide bits, x, y
        stack_second_operand \bits, "\y"
1:      chain   rla, rlc, "\x, \y"
  .set offset, 0
  .irp word, \y
    .if offset == 0
        sub     0(sp), \word
    .else
        subc    offset(sp), \word
    .endif
    .set offset, offset + 2
  .endr
        subc    r4, r4
        inv     r4                      ; all ones if the divisor went in
        set_low_bit \x
        add_masked "\y"
        dec     r6
        jnz     1b
        add     #\bits / 8, sp
.endm

.macro signed_quotient bits, x, y
        take_sign "\y"
        mov     r7, r6
        take_sign "\x"
        xor     r6, r7
        divide  \bits, "\x", "\y"
        negate_if_sign "\x"
.endm

.macro signed_remainder bits, x, y
        take_sign "\y"
        take_sign "\x"
        divide  \bits, "\x", "\y"
        negate_if_sign "\y"
.endm

.macro result_word from, to
  .ifnb \from
    .ifnc \from, \to
        mov     \from, \to
    .endif
  .endif
.endm

.macro result a, b, c, d
        result_word \a, r12
        result_word \b, r13
        result_word \c, r14
        result_word \d, r15
.endm

.macro routine name, body, bits, x, y, answer, saved
        begin   __mspabi_\name
        each    push, "\saved"
        \body   \bits, "\x", "\y"
        result  \answer
        each_reversed pop, \saved
        end     __mspabi_\name
.endm

.macro routines bits, x, y, saved, product, quotient, remainder, unsigned_quotient, unsigned_remainder
        routine \product, multiply, \bits, "\x", "\y", "\y", "\saved"
        routine \quotient, signed_quotient, \bits, "\x", "\y", "\x", "\saved"
        routine \remainder, signed_remainder, \bits, "\x", "\y", "\y", "\saved"
        routine \unsigned_quotient, divide, \bits, "\x", "\y", "\x", "\saved"
        routine \unsigned_remainder, divide, \bits, "\x", "\y", "\y", "\saved"
.endm

        routines 16, "r12", "r13", "r4,r5,r6,r7", mpyi, divi, remi, divu, remu
        routines 32, "r12,r13", "r14,r15", "r4,r5,r6,r7", mpyl, divli, remli, divul, remul
        routines 64, "r8,r9,r10,r11", "r12,r13,r14,r15", "r4,r5,r6,r7,r8,r9,r10", mpyll, divlli, remlli, divull, remull
