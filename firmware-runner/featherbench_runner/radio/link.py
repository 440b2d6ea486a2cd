"""Single frames over the simulated air."""

from . import native
from .channel import Channel
from .native import Samples
from .receiver import Frame, decode
from .waveform import Waveform


def encode(payload: bytes, profile: Waveform, number: int = 0) -> Samples:
    """`number` is the packet number, or picks 802.11a's scrambler state (0: the example's)."""
    return native.call("encode", payload, waveform=profile.as_request(), number=number % 2**32)[1]


def send(
    payload: bytes, profile: Waveform, channel: Channel, seed: int, number: int = 0
) -> list[Frame]:
    """What the other end receives of one frame: nothing if it is lost, perhaps wrong bytes."""
    return decode(channel.apply(encode(payload, profile, number), seed), profile)
