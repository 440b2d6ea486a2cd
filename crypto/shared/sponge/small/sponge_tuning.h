/* The AVR and MSP430 modes keep their loops rolled. */
#define SPONGE_FAST 0
