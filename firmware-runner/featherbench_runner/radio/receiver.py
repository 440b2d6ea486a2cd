"""From samples to frames."""

import math
from dataclasses import dataclass, field
from typing import Any

from numpy.typing import ArrayLike

from ..system.errors import BadInput
from . import native
from .waveform import CRC_BYTES, WIFI, Waveform


@dataclass(slots=True)  # a frozen one is slow to make, which shows with short frames
class Frame:
    """From `crc_ok` on, in the order of the modem's rows."""

    data: bytes  # the payload without its CRC; for 802.11a the PSDU with its FCS
    payload: bytes  # what `encode` was given
    crc_ok: bool | None  # None where the waveform has no CRC
    start: int  # in samples from the start of the stream
    samples: int
    rate: str
    modulation: str
    number: int  # the packet number; for 802.11a the scrambler's state
    snr_db: float
    evm_db: float  # against the nearest points
    frequency_offset: float  # in carrier spacings


@dataclass(frozen=True)
class Source:
    """How a recording holds its signal. Rates are in samples a second."""

    layout: dict[str, Any] = field(default_factory=dict)  # headers and breaks, from SigMF metadata
    channel: int | None = None  # from 0; needed where there are several
    sample_rate: float | None = None  # the recording's; by default 20e6 for 802.11a
    signal_rate: float | None = None  # by default 20e6 for 802.11a, and else the recording's
    offset_hz: float = 0  # of the signal's centre, above the recording's
    swap_iq: bool = False  # the receiver wrote Q before I

    def as_request(self) -> dict[str, object]:
        names = ("sample_rate", "signal_rate", "offset_hz", "swap_iq")
        tuning = {name: getattr(self, name) for name in names}
        for name, value in tuning.items():
            if not math.isfinite(value or 0):
                raise BadInput(f"{name} must be a finite number, not {value}.")
        return {"layout": self.layout, "channel": self.channel, "tuning": tuning}


@dataclass(frozen=True)
class Remarks:
    """Sentences for the user."""

    warnings: list[str] = field(default_factory=list)
    seen: list[str] = field(default_factory=list)  # what was there, if few frames were good


class Receiver:
    """Gives the same frames however the stream is cut, and holds at most one frame's samples."""

    def __init__(
        self,
        profile: Waveform,
        sample_type: str = "cf32",
        *,
        portable: bool = False,
        source: Source | None = None,
    ) -> None:
        """`portable` does without vector instructions. `Remarks.seen` needs a `source`."""
        self._has_fcs = profile.phy == WIFI and profile.crc
        self._stream = native.Stream(
            waveform=profile.as_request(),
            source={"sample_type": sample_type} | (source.as_request() if source else {}),
            survey=source is not None,
            portable=portable,
        )

    def push(self, samples: bytes | ArrayLike) -> list[Frame]:
        """Bytes of the receiver's sample type, or complex numbers if that is `cf32`."""
        return self._frames(_as_bytes(samples), last=False)

    def finish(self, samples: bytes | ArrayLike = b"") -> list[Frame]:
        """Ends the stream; another may follow."""
        return self._frames(_as_bytes(samples), last=True)

    def remarks(self) -> Remarks:
        """On the stream that ended last."""
        return Remarks(**self._stream.remarks())

    def _frames(self, samples: bytes, last: bool) -> list[Frame]:
        rows, contents = self._stream.push(samples, last)
        frames, end = [], 0
        for length, *fields in rows:
            data = contents[end : (end := end + length)]
            frames.append(Frame(data, data[:-CRC_BYTES] if self._has_fcs else data, *fields))
        return frames


def _as_bytes(samples: bytes | ArrayLike) -> bytes:
    if isinstance(samples, bytes | bytearray | memoryview):
        return bytes(samples)
    return native.as_cf32(samples)


def decode(samples: ArrayLike, profile: Waveform) -> list[Frame]:
    """Every frame whose header was read, whether or not its CRC holds."""
    return Receiver(profile).finish(samples)
