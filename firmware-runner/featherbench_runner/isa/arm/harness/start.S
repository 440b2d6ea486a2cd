/* Start-up code. The runner calls harness_start as an ordinary function; a chip enters at reset. */
        .syntax unified
        .thumb

        .section .startup,"ax",%progbits
        .global reset, harness_start
vectors:
        .word   __stack_top
        .word   reset
        .rept   14
        .word   halt
        .endr

        .type   reset, %function
reset:
        bl      harness_start
        .type   halt, %function
halt:
        b       halt

/* Byte by byte, so that no section needs padding, which would count towards its size. */
        .type   harness_start, %function
harness_start:
        push    {r4, lr}
        ldr     r0, =__data_start
        ldr     r1, =__data_load_start
        ldr     r2, =__data_end
        b       2f
1:      ldrb    r3, [r1]
        strb    r3, [r0]
        adds    r0, #1
        adds    r1, #1
2:      cmp     r0, r2
        blo     1b

        ldr     r2, =__bss_end
        movs    r3, #0
        b       2f
1:      strb    r3, [r0]
        adds    r0, #1
2:      cmp     r0, r2
        blo     1b

        ldr     r4, =__init_array_start
        b       2f
1:      ldm     r4!, {r0}
        blx     r0
2:      ldr     r0, =__init_array_end
        cmp     r4, r0
        blo     1b
        pop     {r4, pc}
        .ltorg
        .size   harness_start, . - harness_start
