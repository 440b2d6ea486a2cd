#define SHA_WORDS 5
#define SHA_COMPRESS sha1_compress
#define SHA_FIRST_CHAIN {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0}
