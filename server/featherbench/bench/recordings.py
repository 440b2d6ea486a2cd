"""What a cheap receiver costs the modem: its DC offset, its IQ imbalance and its sample rate."""

import math
import random
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from featherbench_runner.radio import Channel, Receiver, Samples, Waveform, encode, sweep
from featherbench_runner.radio.receiver import Source
from featherbench_runner.radio.waveform import WIFI, WIFI_SAMPLE_RATE

from .figure import Figure

_FRAMES = 1000
_MOST_LOSS_DB = 0.3
_RATES = (25e6, 30e6, 50e6)
_QUICK_TRANSFORM = 1 << 16
# Name, waveform, bytes, an SNR just below its sensitivity, and the spread of the carrier offset.
# With no carrier offset a DC offset would fall on the empty carrier, and cost nothing.
_LINKS = (
    ("92 bytes and CRC", Waveform(), 92, 10.2, 3.0),
    ("802.11a at 54 Mbit/s", Waveform(WIFI, "54"), 1000, 17.1, 0.7424),
)
_FAULTS = {
    "DC as strong as the signal": Channel(dc_db=0),
    "IQ imbalance of 1 dB and 5°": Channel(iq_gain_db=1, iq_phase_degrees=5),
}


def recorded_at(rate: float, samples: Samples, noise_power: float = 0) -> Samples:
    """From 20 Msample/s, by a transform of the whole. The added band gets noise as dense as
    `noise_power` is in the old one."""
    samples = np.pad(samples, (0, -len(samples) % _QUICK_TRANSFORM))
    added = round(len(samples) * (rate / WIFI_SAMPLE_RATE - 1))
    noise = np.random.default_rng(1).standard_normal(2 * added, np.float32).view(np.complex64)
    bins = np.fft.fft(samples, norm="ortho")
    wider = np.insert(bins, len(bins) // 2, noise * math.sqrt(noise_power / 2))
    return np.asarray(np.fft.ifft(wider, norm="ortho"), np.complex64)


def _sensitivity(error_rate: Callable[[float], float], low_db: float) -> float:
    """Where the logarithm of the error rate, as a line through two points, is that of a tenth."""
    step_db = 0.6
    low, high = (math.log(max(error_rate(db), 1 / _FRAMES)) for db in (low_db, low_db + step_db))
    return low_db + step_db * (low - math.log(0.1)) / (low - high) if low > high else math.inf


def _losses(waveform: Waveform, size: int, low_db: float, spread: float) -> dict[str, float]:
    """Both sides of each comparison have the same frames, and the same noise on them."""

    def through(fault: Channel) -> float:
        def error_rate(snr_db: float) -> float:
            channel = replace(fault, snr_db=snr_db, frequency_spread=spread)
            return sweep.measure_point(waveform, channel, size, _FRAMES, seed=1).per

        return _sensitivity(error_rate, low_db)

    payloads, length = random.Random(1), sweep.payload_bytes(waveform, size)
    frames = [encode(payloads.randbytes(length), waveform, n) for n in range(_FRAMES)]
    frames = [frame / np.sqrt(np.mean(np.abs(frame) ** 2)) for frame in frames]

    def sampled_at(rate: float) -> float:
        def error_rate(snr_db: float) -> float:
            channel = Channel(snr_db, frequency_spread=spread)
            arrived = np.concatenate([channel.apply(each, n) for n, each in enumerate(frames)])
            receiver = Receiver(waveform, source=Source({}, None, rate, WIFI_SAMPLE_RATE))
            found = receiver.finish(recorded_at(rate, arrived, 10 ** (-snr_db / 10)))
            return 1 - sum(frame.crc_ok is True for frame in found) / _FRAMES

        return _sensitivity(error_rate, low_db)

    clean, at_own_rate = through(Channel()), sampled_at(WIFI_SAMPLE_RATE)
    losses = {name: through(fault) - clean for name, fault in _FAULTS.items()}
    return losses | {f"{rate / 1e6:g} Msample/s": sampled_at(rate) - at_own_rate for rate in _RATES}


def losses() -> Iterator[Figure]:
    for link, waveform, size, low_db, spread in _LINKS:
        for cause, loss in _losses(waveform, size, low_db, spread).items():
            value = round(loss, 2) + 0.0 if math.isfinite(loss) else None
            yield Figure(f"Loss from {cause}, {link}", "dB", value, _MOST_LOSS_DB)
