/* The members that the 6-way handshake adds to `struct endpoint`. */
uint8_t cookie[LWC_FIELD_BYTES];
uint8_t offered_hello[LWC_SHARE_BYTES]; /* the one that the server gave the cookie for */
