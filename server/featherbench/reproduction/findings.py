"""What we find of each paper, in short. The manual gives the reasons."""

FINDINGS = {
    "yi-gong-mandal": (
        "Its conclusion holds: at the speed of real Wi-Fi, computing takes longer than sending. "
        "Its handshake totals count the transfer time again for every message, its cycles leave "
        "out the padding block, and its text gives several figures to the wrong cipher."
    ),
    "duval-leurent": (
        "MAC611 stays faster than Poly1305 and GMAC, leaving key set-up aside, even when those "
        "are tuned as carefully. Chaskey-12 is faster on short messages, and on the Cortex-M0+ on"
        " long ones too. The security that the slides state holds only for the shortest messages."
    ),
    "mathur-subbalakshmi": (
        "The HD cipher does need fewer cycles for each byte than AES, but a whole frame saves "
        "much less than the paper claims. It is not as secure as AES: we find that it is broken."
    ),
    "aziz-ikram": (
        "Its throughput follows from its clock, but is for one pass of AES. CCM needs two passes,"
        " so it would run at half that rate. We cannot check the clock, since no open tool times "
        "its FPGA."
    ),
}
