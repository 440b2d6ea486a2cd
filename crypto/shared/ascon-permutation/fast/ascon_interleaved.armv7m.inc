/* The fast Ascon state keeps the even bits of each word in one register and the odd bits in the
 * other. A 64-bit rotation is then two 32-bit ones, which are free as operands.
 *
 * ascon_permute_12 and ascon_permute_8 work on that state, and destroy r0 to r2. */
#include "ascon_registers.inc"

/* Exchanges the bits of b under `mask` with those of a that lie `distance` higher. */
.macro exchange_bits a, b, distance, mask
    eor     r2, \b, \a, lsr #\distance
    and     r2, r2, #\mask
    eors    \b, r2
    eor     \a, \a, r2, lsl #\distance
.endm

.macro exchange_halfwords a, b
    lsrs    r2, \a, #16
    bfi     \a, \b, #16, #16
    bfi     \b, r2, #0, #16
.endm

/* From a word's low and high half to its even and odd bits, and back. Both destroy r2. */
.macro interleave a, b
    exchange_halfwords \a, \b
    exchange_bits \a, \b, 8, 0x00ff00ff
    exchange_bits \a, \b, 4, 0x0f0f0f0f
    exchange_bits \a, \b, 2, 0x33333333
    exchange_bits \a, \b, 1, 0x55555555
.endm

.macro deinterleave a, b
    exchange_bits \a, \b, 1, 0x55555555
    exchange_bits \a, \b, 2, 0x33333333
    exchange_bits \a, \b, 4, 0x0f0f0f0f
    exchange_bits \a, \b, 8, 0x00ff00ff
    exchange_halfwords \a, \b
.endm

/* Sets .Leven and .Lodd from a 64-bit constant. */
.macro interleave_constant value
    .set .Leven, 0
    .set .Lodd, 0
    .set .Lbit, 0
    .rept 32
    .set .Leven, .Leven | (((\value >> (2 * .Lbit)) & 1) << .Lbit)
    .set .Lodd, .Lodd | (((\value >> (2 * .Lbit + 1)) & 1) << .Lbit)
    .set .Lbit, .Lbit + 1
    .endr
.endm

.macro set_word even, odd, value
    interleave_constant \value
    movw    \even, #.Leven & 0xffff
    movt    \even, #.Leven >> 16
    movw    \odd, #.Lodd & 0xffff
    movt    \odd, #.Lodd >> 16
.endm

/* Eight little-endian bytes at any address. A store destroys its two registers. */
.macro load_word a, b, base, offset
    ldr     \a, [\base, #\offset]
    ldr     \b, [\base, #\offset + 4]
    interleave \a, \b
.endm

.macro store_word a, b, base, offset
    deinterleave \a, \b
    str     \a, [\base, #\offset]
    str     \b, [\base, #\offset + 4]
.endm
