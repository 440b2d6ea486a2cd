"""What both ends of a link agree on."""

import zlib
from dataclasses import dataclass

from ..system.errors import BadInput, unknown_name

GNURADIO, WIFI = "gnuradio", "80211a"
RATES = {
    GNURADIO: ("bpsk", "qpsk", "16qam", "64qam"),
    WIFI: ("6", "9", "12", "18", "24", "36", "48", "54"),
}
_DEFAULT_RATES = {GNURADIO: "qpsk", WIFI: "6"}
_GNURADIO_ONLY = ("scramble", "pilots", "amplitude")
CRC_BYTES = 4
CARRIERS = 64
WIFI_SAMPLE_RATE = 20e6


def with_crc(payload: bytes) -> bytes:
    return payload + zlib.crc32(payload).to_bytes(CRC_BYTES, "little")


def ends_in_its_crc(body: bytes) -> bool:
    return len(body) > CRC_BYTES and with_crc(body[:-CRC_BYTES]) == body


@dataclass(frozen=True)
class Waveform:
    """The default is QPSK at the paper's amplitude, with a CRC, fixed pilots and no scrambling."""

    phy: str = GNURADIO
    rate: str = ""  # a modulation, or Mbit/s for 802.11a, whose receiver reads it from each frame
    crc: bool = True  # the transmitter appends a CRC-32; an 802.11a receiver always checks for one
    scramble: bool = False
    pilots: str = "fixed"  # or "polarity"
    amplitude: str = "paper"  # of QPSK; "stock" is twice that. A receiver takes either

    def __post_init__(self) -> None:
        if self.phy not in RATES:
            raise unknown_name("phy", self.phy, RATES)
        rate = self.rate.lower().replace("-", "") or _DEFAULT_RATES[self.phy]
        if rate not in RATES[self.phy] or self.rate.startswith("-"):
            raise unknown_name(f"{self.phy} rate", self.rate, RATES[self.phy])
        object.__setattr__(self, "rate", rate)
        for name in _GNURADIO_ONLY:
            if self.phy == WIFI and getattr(self, name) != getattr(Waveform, name):
                raise BadInput(f"'{name}' is a setting of gnuradio; 802.11a has no such choice.")

    def as_request(self) -> dict[str, object]:
        names = ("phy", "rate", "crc", *(_GNURADIO_ONLY if self.phy == GNURADIO else ()))
        return {name: getattr(self, name) for name in names}


# The frame as Yi, Gong and Mandal describe it: 96 bytes fill 11 symbols, with no room for a CRC.
PAPER = Waveform(crc=False)
