/* The state of ACE or SPIX on a Cortex-M: each 64-bit word is two native words, the upper first.
 *
 * Each implementation supplies simeck_permute(state, domain), with the C convention. It adds the
 * domain and runs as many steps as that calls for. */
#include "thumb_macros.inc"

/* `word` is an offset in the state at r0, and `offset` one in the bytes at `base`. */
.macro import_word word, base, offset
    load_block r3, r4, \base, \offset, r5
    str     r3, [r0, #\word]
    str     r4, [r0, #\word + 4]
.endm

/* The rate is the upper halves of the words `first` and `second`, which also take the key and give
 * the tag. */
.macro duplex_hooks first, second, first_nonce, second_nonce, zero
function duplex_start
    push    {r4, r5, lr}
    import_word \first, r1, 0
    import_word \second, r1, 8
    import_word \first_nonce, r2, 0
    import_word \second_nonce, r2, 8
    movs    r1, #0
    .ifnb \zero
    str     r1, [r0, #\zero]
    str     r1, [r0, #\zero + 4]
    .endif
    bl      simeck_permute
    pop     {r4, r5, pc}
end_function duplex_start

function duplex_rate
    ldr     r2, [r0, #\first]
    ldr     r3, [r0, #\second]
    store_block r2, r3, r1, 0, r0
    bx      lr
end_function duplex_rate

function duplex_tag
    push    {r4, lr}
    ldr     r2, [r0, #\first]
    ldr     r3, [r0, #\first + 4]
    store_block r2, r3, r1, 0, r4
    ldr     r2, [r0, #\second]
    ldr     r3, [r0, #\second + 4]
    store_block r2, r3, r1, 8, r4
    pop     {r4, pc}
end_function duplex_tag
.endm

.macro permutation_entry words
function crypto_permutation
    push    {r4, r5, lr}
    sub     sp, #8 * \words
    movs    r4, r0
    mov     r5, sp
    .rept \words
    load_block r2, r3, r0, 0, r1
    stm     r5!, {r2, r3}
    adds    r0, #8
    .endr
    mov     r0, sp
    movs    r1, #0
    bl      simeck_permute
    .rept \words
    pop     {r2, r3}
    store_block r2, r3, r4, 0, r1
    adds    r4, #8
    .endr
    pop     {r4, r5, pc}
end_function crypto_permutation
.endm
