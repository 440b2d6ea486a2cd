"""The OFDM modem: bytes to samples, a seeded channel, and samples to frames. See docs/radio.md."""

from .airtime import air_samples, airtime_us
from .channel import Channel, Echo
from .link import encode, send
from .native import Samples
from .profile import PAPER, Profile
from .receiver import Frame, Receiver, decode

__all__ = [
    "PAPER",
    "Channel",
    "Echo",
    "Frame",
    "Profile",
    "Receiver",
    "Samples",
    "air_samples",
    "airtime_us",
    "decode",
    "encode",
    "send",
]
