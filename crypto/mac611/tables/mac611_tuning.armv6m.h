/* Take four blocks a turn, each with the loads that suit its address. */
#define MAC611_UNROLLED 1
