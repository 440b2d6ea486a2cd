"""How long frames occupy the air, and 802.11a's gaps between them."""

from ..system.errors import BadInput
from . import native
from .waveform import WIFI, WIFI_SAMPLE_RATE, Waveform

SLOT_US = 9
SIFS_US = 16
DIFS_US = SIFS_US + 2 * SLOT_US
FIRST_BACKOFF_SLOTS = 15  # the first backoff is uniform from 0 to this
ACK_PAYLOAD_BYTES = 10  # before the FCS
_BASIC_RATES = (6, 12, 24)


def air_samples(payload_bytes: int, profile: Waveform) -> int:
    request = profile.as_request()
    return int(native.call("air_samples", waveform=request, payload_bytes=payload_bytes)[0])


def airtime_us(payload_bytes: int, profile: Waveform, sample_rate: float | None = None) -> float:
    """802.11a has its own sample rate; the gnuradio waveform needs one."""
    if sample_rate is None and profile.phy == WIFI:
        sample_rate = WIFI_SAMPLE_RATE
    if sample_rate is None or not sample_rate > 0:
        raise BadInput(f"Airtime needs a positive sample rate, not {sample_rate}.")
    return air_samples(payload_bytes, profile) * 1e6 / sample_rate


def ack_profile(data: Waveform) -> Waveform:
    """An 802.11a ACK goes at the highest basic rate that is not above the data's."""
    return Waveform(WIFI, str(max(rate for rate in _BASIC_RATES if rate <= int(data.rate))))
