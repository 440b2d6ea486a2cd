/* The AVR and MSP430 modes unroll their loops. */
#define SPONGE_FAST 1
