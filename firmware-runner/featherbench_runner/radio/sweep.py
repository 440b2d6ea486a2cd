"""Error rates of the whole receiver, which finds timing, frequency and channel itself."""

from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass

from ..system import launcher
from ..system.errors import BadInput
from . import native
from .airtime import air_samples
from .channel import Channel
from .waveform import CARRIERS, CRC_BYTES, WIFI, WIFI_SAMPLE_RATE, Waveform

# Two 802.11a stations may differ by 40 ppm, which is this at 5.8 GHz.
_WIFI_OFFSET_HZ = 232e3
# Frames go as streams of this many, between which a sweep can be stopped.
_BATCH = 250
_MAX_FRAME_BYTES = 4095


@dataclass(frozen=True)
class Point:
    snr_db: float | None
    frames: int
    missed: int  # frames whose preamble or header was lost
    per: float  # the share of all frames that did not arrive intact
    ber: float | None  # in the frames that were found; None if none was
    raw_ber: float | None  # the same, before error correction


def default_spread(profile: Waveform) -> float:
    """The carrier offset of a sweep's frames, either way, in carrier spacings."""
    return _WIFI_OFFSET_HZ / (WIFI_SAMPLE_RATE / CARRIERS) if profile.phy == WIFI else 0


def payload_bytes(profile: Waveform, frame_bytes: int) -> int:
    """`frame_bytes` counts as `Frame.data` does: with 802.11a's FCS, without gnuradio's CRC."""
    if profile.phy == WIFI and not (profile.crc and CRC_BYTES < frame_bytes <= _MAX_FRAME_BYTES):
        raise BadInput(
            f"An 802.11a sweep sends {CRC_BYTES + 1} to {_MAX_FRAME_BYTES} bytes that end in an "
            f"FCS, not {frame_bytes}{'' if profile.crc else ' without one'}."
        )
    payload = frame_bytes - CRC_BYTES if profile.phy == WIFI else frame_bytes
    air_samples(payload, profile)  # refuses a length that no frame has
    return payload


def measure_point(
    profile: Waveform,
    channel: Channel,
    frame_bytes: int,
    frames: int,
    seed: int,
    progress: Callable[[int], None] = lambda frames: None,
) -> Point:
    """A seed gives the same payloads, gaps and noise at every SNR, so that curves are smooth."""
    if frames < 1:
        raise BadInput(f"A point needs at least one frame, not {frames}.")
    request = {
        "waveform": profile.as_request(),
        "channel": asdict(channel),
        "payload_bytes": payload_bytes(profile, frame_bytes),
    }
    counts: Counter[str] = Counter()
    for first in range(0, frames, _BATCH):
        launcher.checkpoint()
        batch = {"frames": min(_BATCH, frames - first), "seed": ((seed << 32) + first) % 2**64}
        counts.update(native.call("count_errors", b"", **request, **batch)[0])
        progress(counts["frames"])
    found = counts["found"]
    return Point(
        snr_db=channel.snr_db,
        frames=frames,
        missed=frames - found,
        per=(frames - counts["intact"]) / frames,
        ber=counts["bit_errors"] / counts["bits"] if found else None,
        raw_ber=counts["raw_bit_errors"] / counts["raw_bits"] if found else None,
    )


def ideal_raw_ber(profile: Waveform, snr_db: float) -> float:
    """With perfect timing and channel knowledge, on white noise, at the paper's amplitude."""
    return float(native.call("theory", waveform=profile.as_request(), snr_db=[snr_db])[0][0])
