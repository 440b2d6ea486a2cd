/* Take four blocks a turn, where the core gains by it. */
#define MAC611_UNROLLED 1
