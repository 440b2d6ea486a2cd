/* The rate is the upper halves of the words at offsets `first` and `second`. */
.macro absorb_hook first, second
function duplex_absorb
    load_block r3, r12, r1, 0
    ldr     r1, [r0, #\first]
    eors    r1, r3
    str     r1, [r0, #\first]
    ldr     r1, [r0, #\second]
    eor     r1, r12
    str     r1, [r0, #\second]
    mov     r1, r2
    b       simeck_permute
end_function duplex_absorb
.endm
