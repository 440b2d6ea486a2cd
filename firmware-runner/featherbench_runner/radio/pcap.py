"""Packet captures of 802.11 frames, for Wireshark."""

import bisect
import contextlib
import struct
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from ..system.errors import BadInput
from .receiver import Frame
from .recording import ARCHIVE, DATA, META, Capture, Recording
from .sample_types import RAW_SUFFIXES
from .waveform import WIFI_SAMPLE_RATE

BARE_80211, RADIOTAP = 105, 127  # link types
_HAS_FLAGS_AND_RATE, _HAS_CHANNEL = 0b110, 0b1000
_ENDS_IN_FCS, _BAD_FCS = 0x10, 0x40
_OFDM, _2_GHZ, _5_GHZ = 0x40, 0x80, 0x100
_LAST_SECOND = 2**32 - 1


def file_header(link_type: int) -> bytes:
    return struct.pack("<IHHiIII", 0xA1B2C3D4, 2, 4, 0, 0, 65535, link_type)


def record(microseconds: int, packet: bytes) -> bytes:
    seconds, rest = divmod(max(microseconds, 0), 1_000_000)
    return struct.pack("<IIII", min(seconds, _LAST_SECOND), rest, len(packet), len(packet)) + packet


def _radiotap(frame: Frame, megabits: float, hertz: float | None) -> bytes:
    present = _HAS_FLAGS_AND_RATE
    fields = bytes([_ENDS_IN_FCS | _BAD_FCS * (not frame.crc_ok), min(round(2 * megabits), 127)])
    if hertz and 0 < (megahertz := round(hertz / 1e6)) < 2**16:
        band = _2_GHZ * (2400 <= megahertz < 2500) | _5_GHZ * (4900 <= megahertz < 6000)
        present, fields = (
            present | _HAS_CHANNEL,
            fields + struct.pack("<HH", megahertz, _OFDM | band),
        )
    return struct.pack("<BBHI", 0, 0, 8 + len(fields), present) + fields


def _epoch_microseconds(capture: Capture) -> int | None:
    try:
        moment = datetime.fromisoformat(capture.datetime or "")
    except ValueError:
        return None
    seconds = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return round(seconds * 1e6) if 0 <= seconds < _LAST_SECOND else None


def date_warnings(recording: Recording) -> list[str]:
    unusable = (it for it in recording.captures if it.datetime and _epoch_microseconds(it) is None)
    return [
        f"{recording.name}: core:datetime {capture.datetime!r:.40} is no date that a packet "
        "capture can hold, so its times do not count from it."
        for capture in islice(unusable, 1)
    ]


class _Clock:
    """Counts from the last capture that has a date, or else from the first sample."""

    def __init__(self, captures: Iterable[Capture], sample_rate: float) -> None:
        self._captures, self._sample_rate = list(captures) or [Capture(0, 0)], sample_rate
        anchor, self._anchors = (0, self._captures[0].global_index), []
        for capture in self._captures:
            if (moment := _epoch_microseconds(capture)) is not None:
                anchor = (moment, capture.global_index)
            self._anchors.append(anchor)

    def at(self, frame: Frame) -> tuple[Capture, int]:
        """The frame's capture, and its start in microseconds."""
        middle = frame.start + frame.samples // 2
        index = max(bisect.bisect(self._captures, middle, key=lambda each: each.start) - 1, 0)
        capture, (moment, global_index) = self._captures[index], self._anchors[index]
        samples = capture.global_index - global_index + frame.start - capture.start
        return capture, moment + round(1e6 * samples / self._sample_rate)


def captured(
    frames: Iterable[Frame],
    path: Path,
    recording: Recording,
    signal_rate: float | None = None,
    offset_hz: float = 0,
) -> Iterator[Frame]:
    """Passes 802.11a frames on, and writes each to `path` with its time, rate and channel."""
    # A slip in the arguments must not cost a recording.
    if path.suffix.lower() in (META, DATA, ARCHIVE, *RAW_SUFFIXES) or str(path) == recording.name:
        raise BadInput(f"{path} is the name of a recording. Name the capture NAME.pcap.")
    clock = _Clock(recording.captures, recording.sample_rate or WIFI_SAMPLE_RATE)
    pace = (signal_rate or WIFI_SAMPLE_RATE) / WIFI_SAMPLE_RATE
    with contextlib.ExitStack() as files:
        with _writing(path):
            file = files.enter_context(path.open("wb", buffering=0))
            file.write(file_header(RADIOTAP))
        for frame in frames:
            capture, microseconds = clock.at(frame)
            hertz = capture.frequency and capture.frequency + offset_hz
            header = _radiotap(frame, int(frame.rate) * pace, hertz)
            with _writing(path):
                file.write(record(microseconds, header + frame.data))
            yield frame


@contextlib.contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from error
