"""Carries a handshake's bursts between two N210s."""

import contextlib
import queue
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from ..radio import Frame, Receiver, Samples, Waveform, encode
from ..radio.recorder import sigmf_files
from ..radio.usrp.claim import claimed
from ..radio.usrp.installation import Radio, find_uhd, open_radio
from ..radio.usrp.n210 import WAIT_SECONDS
from ..radio.usrp.settings import UsrpSettings, check_sample_rate
from ..radio.usrp.tape import Tape
from ..radio.waveform import WIFI
from ..system import launcher
from ..system.errors import CheckFailed
from .air import Heard
from .result import Role, peer_of

# The GNU Radio waveform is unscaled; at the paper's amplitude this factor never clips.
_GNURADIO_SCALE, _WIFI_PEAK = 0.019, 0.7
_PADDING_SAMPLES = 400
_QUEUED_READS = 512  # of a millisecond each
LISTEN_SECONDS = 0.25  # after the burst has left, before it counts as lost
_Read = tuple[Samples, int | None, bool]  # its time stamp, and whether a break comes before it


def burst_of(payload: bytes, profile: Waveform, number: int) -> Samples:
    """Zeros on both sides keep switching and filter delay off the frame."""
    frame = encode(payload, profile, number)
    scale = _WIFI_PEAK / np.abs(frame).max() if profile.phy == WIFI else _GNURADIO_SCALE
    return np.pad(frame * scale, _PADDING_SAMPLES).astype(np.complex64)


class UsrpAir:
    """The radios open with the first burst, and the time limit runs from then. `uhd` is what
    `find_uhd` gives."""

    def __init__(self, uhd: Any, settings: UsrpSettings, sample_rate: float) -> None:
        settings.require_confirmation()
        check_sample_rate(sample_rate)
        self._uhd, self._settings, self._sample_rate = uhd, settings, sample_rate
        self._radios: dict[Role, Radio] = {}
        self._deadline = 0.0
        self._closing = contextlib.ExitStack()
        self._tape = Tape(sample_rate, settings.frequency_hz)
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
        radios = {}
        with contextlib.ExitStack() as opened:
            for role, address in addresses.items():
                radios[role] = open_radio(self._uhd, address, settings, self._sample_rate)
                opened.callback(radios[role].close)
            self._radios, self._closing = radios, opened.pop_all()
        self._deadline = launcher.now() + settings.seconds

    def close(self) -> None:
        """Frees the radios. The notes and the recording stay."""
        self._closing.close()

    def send(
        self, payload: bytes, profile: Waveform, sender: Role, number: int, seed: int
    ) -> Heard:
        burst = burst_of(payload, profile, number)
        if not self._radios:
            self._open()
        if launcher.now() > self._deadline:
            raise CheckFailed(f"The USRP run passed its limit of {self._settings.seconds:g} s.")
        reads: queue.Queue[_Read] = queue.Queue(_QUEUED_READS)
        flowing, over, settled = threading.Event(), threading.Event(), threading.Event()
        has_gap = True

        def take(samples: Samples | None, stamp: int | None) -> None:
            """Never blocks, or the radio would overflow: a full queue is a gap like any other."""
            nonlocal has_gap
            flowing.set()
            if reads.full() or samples is None:
                has_gap = True
                self.events["overflow"] += 1
                return
            reads.put((samples, stamp, has_gap))
            has_gap = False

        with ThreadPoolExecutor(2) as pool:
            listening = pool.submit(self._radios[peer_of(sender)].receive, take, over.is_set)
            decoding = pool.submit(self._decode, peer_of(sender), reads, profile, over)
            listening.add_done_callback(lambda _: flowing.set())
            for task in (listening, decoding):
                task.add_done_callback(lambda _: settled.set())
            try:
                flowing.wait()
                started = time.perf_counter()
                if not listening.done():
                    self.events[self._radios[sender].transmit(burst)] += 1
                    settled.wait(LISTEN_SECONDS + len(burst) / self._sample_rate)
                ended = time.perf_counter()
            finally:
                over.set()
            listening.result()
            frame, decoded_at = decoding.result() or (None, ended)
        return Heard(frame, 1000 * (decoded_at - started))

    def _decode(
        self, listener: Role, reads: "queue.Queue[_Read]", profile: Waveform, over: threading.Event
    ) -> tuple[Frame, float] | None:
        while not over.is_set():
            try:
                samples, stamp, after_break = reads.get(timeout=WAIT_SECONDS / 10)
            except queue.Empty:
                continue
            if after_break:  # as the first read is
                receiver = Receiver(profile)
            self._tape.add(listener, samples, stamp, after_break)
            for frame in receiver.push(samples):
                if frame.crc_ok is not False:
                    return frame, time.perf_counter()
        return None

    def received_sigmf(self, profile: Waveform) -> dict[str, bytes]:
        """What both radios heard, with a capture segment for each unbroken run of samples."""
        samples, captures = self._tape.samples(), self._tape.captures
        return sigmf_files(samples, profile, sample_rate=self._sample_rate, captures=captures)


@contextlib.contextmanager
def claimed_air(
    settings: UsrpSettings, sample_rate: float, report: Callable[[str], None]
) -> Iterator[UsrpAir]:
    """The pair for this run alone. What is refused is refused before UHD is fetched."""
    settings.require_confirmation()
    check_sample_rate(sample_rate)
    air = UsrpAir(find_uhd(), settings, sample_rate)
    with claimed(settings, report), contextlib.closing(air):
        yield air
