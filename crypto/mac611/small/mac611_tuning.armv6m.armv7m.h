/* Take one block a turn. */
#define MAC611_UNROLLED 0
