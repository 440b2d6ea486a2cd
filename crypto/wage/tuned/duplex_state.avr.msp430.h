/* Room for the layout of sponge_shape.h, in whole 32-bit words. */
#define DUPLEX_STATE_BYTES 48
