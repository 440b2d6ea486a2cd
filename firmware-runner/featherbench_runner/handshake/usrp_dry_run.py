"""What a USRP run would send, and with which settings. It does not touch UHD."""

import numpy as np

from ..radio.recorder import sigmf_files
from ..radio.usrp.settings import UsrpSettings, check_sample_rate, device_arguments, lo_offset_hz
from .captures import link_of
from .result import Handshake
from .usrp_air import burst_of


def planned_settings(settings: UsrpSettings, sample_rate: float) -> dict[str, object]:
    check_sample_rate(sample_rate)
    return {
        "client": device_arguments(settings.client_address),
        "server": device_arguments(settings.server_address),
        "frequency_hz": settings.frequency_hz,
        "lo_offset_hz": lo_offset_hz(sample_rate),
        "sample_rate": sample_rate,
        "tx_gain_db": "the minimum" if settings.tx_gain_db is None else settings.tx_gain_db,
        "rx_gain_db": "mid-range" if settings.rx_gain_db is None else settings.rx_gain_db,
        "seconds": settings.seconds,
    }


def planned_sigmf(simulated: Handshake) -> dict[str, bytes]:
    """The bursts, scaled and padded as a radio would be given them."""
    link = link_of(simulated)
    bursts = [
        burst_of(bytes.fromhex(span.hex), link.profile_of(span.kind), span.number)
        for span in simulated.timeline
        if span.hex and span.number
    ]
    return sigmf_files(np.concatenate(bursts), link.profile, sample_rate=link.sample_rate)
