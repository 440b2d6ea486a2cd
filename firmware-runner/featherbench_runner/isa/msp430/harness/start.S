; Start-up code. The runner calls harness_start as an ordinary function; a chip enters at reset.
        .section .startup,"ax",@progbits
        .global reset, harness_start
reset:
        mov     #__stack_top, sp
        mov     #0x5A80, &0x0120        ; stop the watchdog
        call    #harness_start
1:      jmp     1b

        .type   harness_start, @function
harness_start:
        mov     #__data_start, r12
        mov     #__data_load_start, r13
        jmp     2f
1:      mov.b   @r13, 0(r12)
        inc     r13
        inc     r12
2:      cmp     #__data_end, r12
        jlo     1b
        jmp     2f
1:      clr.b   0(r12)
        inc     r12
2:      cmp     #__bss_end, r12
        jlo     1b

        push    r10
        mov     #__init_array_start, r10
        jmp     2f
1:      call    @r10+
2:      cmp     #__init_array_end, r10
        jlo     1b
        pop     r10
        ret
        .size   harness_start, . - harness_start
