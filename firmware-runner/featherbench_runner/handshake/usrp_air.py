"""Carries a handshake's bursts between two N210s."""

import json
import queue
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from ..radio import Frame, Profile, Receiver, Samples, encode
from ..radio.profile import WIFI
from ..radio.recorder import sigmf_files
from ..radio.recording import META
from ..radio.usrp.n210 import N210, WAIT_SECONDS
from ..radio.usrp.settings import UsrpSettings, check_sample_rate
from ..system.errors import CheckFailed
from .air import Heard
from .result import Role, peer_of

# The GNU Radio profile is unscaled; at the paper's amplitude this factor never clips.
_GNURADIO_SCALE, _WIFI_PEAK = 0.019, 0.7
_PADDING_SAMPLES = 400
_QUEUED_READS = 256
_MOST_KEPT_SAMPLES = 2**24
LISTEN_SECONDS = 0.25  # after the burst has left, before it counts as lost


def burst_of(payload: bytes, profile: Profile, number: int) -> Samples:
    """Zeros on both sides keep switching and filter delay off the frame."""
    frame = encode(payload, profile, number)
    scale = _WIFI_PEAK / np.abs(frame).max() if profile.phy == WIFI else _GNURADIO_SCALE
    return np.pad(frame * scale, _PADDING_SAMPLES).astype(np.complex64)


class UsrpAir:
    """The radios open with the first burst, and the time limit runs from then."""

    def __init__(self, uhd: Any, settings: UsrpSettings, sample_rate: float) -> None:
        settings.require_confirmation()
        check_sample_rate(sample_rate)
        self._uhd, self._settings, self._sample_rate = uhd, settings, sample_rate
        self._radios: dict[Role, N210] = {}
        self._deadline = 0.0
        self._kept: list[Samples] = []
        self._kept_samples = 0
        self._segment_starts: set[int] = set()
        self.events: Counter[str] = Counter()

    @property
    def notes(self) -> tuple[str, ...]:
        gains = "; ".join(
            f"{role} {radio.gains_db['tx']:g} dB to send and {radio.gains_db['rx']:g} to receive"
            for role, radio in self._radios.items()
        )
        events = ", ".join(f"{name} {count}" for name, count in sorted(self.events.items()))
        return (
            f"Two USRP N210s at {self._settings.frequency_hz or 0:,.0f} Hz. Gains: {gains}.",
            "A burst's time is the host's, from sending it to having decoded it or given up. "
            "Gaps are modelled: a host cannot answer within SIFS.",
            f"UHD's events: {events}.",
        )

    def _open(self) -> None:
        settings = self._settings
        addresses: dict[Role, str | None] = {
            "client": settings.client_address,
            "server": settings.server_address,
        }
        self._radios = {
            role: N210(self._uhd, address, settings, self._sample_rate)
            for role, address in addresses.items()
        }
        self._deadline = time.monotonic() + settings.seconds

    def send(self, payload: bytes, profile: Profile, sender: Role, number: int, seed: int) -> Heard:
        burst = burst_of(payload, profile, number)
        if not self._radios:
            self._open()
        if time.monotonic() > self._deadline:
            raise CheckFailed(f"The USRP run passed its limit of {self._settings.seconds:g} s.")
        reads: queue.Queue[Samples | None] = queue.Queue(_QUEUED_READS)
        flowing, over, decoded = threading.Event(), threading.Event(), threading.Event()
        has_gap = False

        def take(samples: Samples | None) -> None:
            """Never blocks, or the radio would overflow: a full queue is a gap like any other."""
            nonlocal has_gap
            flowing.set()
            if reads.qsize() > _QUEUED_READS - 2 or samples is None:
                has_gap = True
                self.events["overflow"] += 1
                return
            if has_gap:
                reads.put(None)
            has_gap = False
            reads.put(samples)

        with ThreadPoolExecutor(2) as pool:
            listening = pool.submit(self._radios[peer_of(sender)].listen, take, over.is_set)
            decoding = pool.submit(self._decode, reads, profile, over)
            listening.add_done_callback(lambda _: flowing.set())
            decoding.add_done_callback(lambda _: decoded.set())
            try:
                flowing.wait()
                started = time.perf_counter()
                if not listening.done():
                    self.events[self._radios[sender].transmit(burst)] += 1
                    decoded.wait(LISTEN_SECONDS + len(burst) / self._sample_rate)
                ended = time.perf_counter()
            finally:
                over.set()
            listening.result()
            frame, decoded_at = decoding.result() or (None, ended)
        return Heard(frame, 1000 * (decoded_at - started))

    def _decode(
        self, reads: "queue.Queue[Samples | None]", profile: Profile, over: threading.Event
    ) -> tuple[Frame, float] | None:
        receiver = Receiver(profile)
        self._segment_starts.add(self._kept_samples)
        while not over.is_set():
            try:
                samples = reads.get(timeout=WAIT_SECONDS / 10)
            except queue.Empty:
                continue
            if samples is None:
                receiver = Receiver(profile)
                self._segment_starts.add(self._kept_samples)
                continue
            if self._kept_samples < _MOST_KEPT_SAMPLES:
                self._kept.append(samples)
                self._kept_samples += len(samples)
            for frame in receiver.push(samples):
                if frame.crc_ok is not False:
                    return frame, time.perf_counter()
        return None

    def received_sigmf(self, profile: Profile) -> dict[str, bytes]:
        """What both radios heard, with a capture segment for each unbroken run of samples."""
        samples = np.concatenate([np.zeros(0, np.complex64), *self._kept])
        files = sigmf_files(samples, profile, sample_rate=self._sample_rate)
        metadata = json.loads(files[META])
        metadata["captures"] = [
            {"core:sample_start": start, "core:frequency": self._settings.frequency_hz}
            for start in sorted(self._segment_starts)
            if start < len(samples)
        ]
        return files | {META: json.dumps(metadata, indent=1).encode() + b"\n"}
