"""The OFDM modem: bytes to samples, a seeded channel, and samples to frames."""

from .airtime import air_samples, airtime_us
from .channel import Channel, Echo
from .link import encode, send
from .native import Samples
from .receiver import Frame, Receiver, decode
from .waveform import PAPER, Waveform

# Its released name, which the functions' parameters also keep.
Profile = Waveform

__all__ = [
    "PAPER",
    "Channel",
    "Echo",
    "Frame",
    "Profile",
    "Receiver",
    "Samples",
    "Waveform",
    "air_samples",
    "airtime_us",
    "decode",
    "encode",
    "send",
]
