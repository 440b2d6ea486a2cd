; The shifts by a variable count that clang calls. Each takes the same path for any count: it tries
; every power of two, and keeps that shift or not by a mask.
;
; The number is in \x, copied to the stack before each stage. r11 holds the count and r10 a mask.
#include "words.inc"

.macro left x
        chain   rla, rlc, "\x"
.endm

.macro right x
        clrc
        each_reversed rrc, \x
.endm

.macro right_signed x
  .irp word, \x
        mov     \word, r9
  .endr
        rla     r9
        each_reversed rrc, \x
.endm

.macro shift name, step, bits, x, count
        begin   \name
        each    push, "r8,r9,r10"
        mov     \count, r11
        mov     #1, r8
1:      each_reversed push, \x
        mov     r8, r10
2:      \step   "\x"
        dec     r10
        jnz     2b
        rra     r11
        subc    r10, r10                ; all ones if this stage is not wanted
  .irp word, \x
        pop     r9
        xor     \word, r9
        and     r10, r9
        xor     r9, \word
  .endr
        rla     r8
        cmp     #\bits, r8
        jlo     1b
        each    pop, "r10,r9,r8"
        end     \name
.endm

        shift   __mspabi_slll, left, 32, "r12,r13", r14
        shift   __mspabi_srll, right, 32, "r12,r13", r14
        shift   __mspabi_sral, right_signed, 32, "r12,r13", r14
        shift   __ashldi3, left, 64, "r12,r13,r14,r15", 8(sp)
        shift   __lshrdi3, right, 64, "r12,r13,r14,r15", 8(sp)
        shift   __ashrdi3, right_signed, 64, "r12,r13,r14,r15", 8(sp)
