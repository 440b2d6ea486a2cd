"""Reads recordings as streams: a SigMF pair by either name, a SigMF archive, or a raw file."""

import contextlib
import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from ..system import launcher
from ..system.errors import BadInput
from .receiver import Frame, Receiver, Remarks, Source
from .sample_types import RAW_SUFFIXES, SAMPLE_BYTES, find_sample_type
from .sigmf_pairs import ARCHIVE, DAMAGED_ARCHIVE, DATA, META, open_pair
from .waveform import GNURADIO, Waveform

__all__ = ["ARCHIVE", "DATA", "META", "Capture", "Recording", "open_recording"]

_CHUNK_BYTES = 1 << 18


@dataclass(frozen=True)
class Capture:
    """When and where the samples from `start` on were taken."""

    start: int  # as `Frame.start`
    global_index: int  # of that sample, counting those that were lost or left out
    frequency: float | None = None  # of the centre, in Hz
    datetime: str | None = None


@dataclass
class Recording:
    name: str
    sample_type: str
    file: IO[bytes]
    size: int | None  # of the file less its trailing bytes; a pipe has none
    sample_rate: float | None = None
    settings: dict[str, Any] = field(default_factory=dict)  # of `Waveform`, from the metadata
    layout: dict[str, Any] = field(default_factory=dict)  # as `Source.layout`
    captures: tuple[Capture, ...] = ()
    remarks: Remarks = field(default_factory=Remarks)  # once `frames` has given its last

    def profile(self, phy: str | None = None, **chosen: Any) -> Waveform:
        """The metadata's settings, under those of `chosen` that are not None."""
        recorded = self.settings.get("phy")
        phy = phy or recorded or GNURADIO
        settings = self.settings if recorded in (phy, None) and phy == GNURADIO else {}
        given = {name: value for name, value in chosen.items() if value is not None}
        fields: dict[str, Any] = settings | given | {"phy": phy}
        return Waveform(**fields)

    def warnings(self, profile: Waveform) -> Iterator[str]:
        """Most of them show only once the frames have been read."""
        if (recorded := self.settings.get("phy", profile.phy)) != profile.phy:
            yield f"The metadata of {self.name} says that it holds {recorded}, not {profile.phy}."
        yield from (f"{self.name}: {warning}" for warning in self.remarks.warnings)

    def frames(
        self,
        profile: Waveform,
        *,
        channel: int | None = None,
        signal_rate: float | None = None,
        offset_hz: float = 0,
        swap_iq: bool = False,
    ) -> Iterator[Frame]:
        """The options are those of `Source`."""
        source = Source(self.layout, channel, self.sample_rate, signal_rate, offset_hz, swap_iq)
        try:
            return self._frames(Receiver(profile, self.sample_type, source=source))
        except BadInput as error:
            raise BadInput(f"{self.name}: {error}") from None

    def _frames(self, receiver: Receiver) -> Iterator[Frame]:
        read = 0
        while chunk := self.file.read(
            _CHUNK_BYTES if self.size is None else min(_CHUNK_BYTES, self.size - read)
        ):
            launcher.checkpoint()
            yield from receiver.push(chunk)
            read += len(chunk)
        last = receiver.finish()
        self.remarks = receiver.remarks()
        yield from last


@contextlib.contextmanager
def open_recording(
    path: Path, sample_type: str | None = None, sample_rate: float | None = None
) -> Iterator[Recording]:
    """The arguments describe a raw file. They must not contradict a SigMF file's metadata."""
    sample_type = sample_type and find_sample_type(sample_type)
    with contextlib.ExitStack() as files:
        try:
            yield _agreed(_open(path, sample_type, files), sample_type, sample_rate)
        except DAMAGED_ARCHIVE as error:
            raise BadInput(f"{path}: the archive is damaged: {error}.") from error


def _agreed(recording: Recording, sample_type: str | None, sample_rate: float | None) -> Recording:
    for what, given, recorded in (
        ("sample type", sample_type, recording.sample_type),
        ("sample rate", sample_rate, recording.sample_rate),
    ):
        if given and recorded and given != recorded:
            raise BadInput(
                f"{recording.name}: the metadata gives the {what} {recorded}, not {given}."
            )
    return dataclasses.replace(recording, sample_rate=recording.sample_rate or sample_rate)


def _open(path: Path, sample_type: str | None, files: contextlib.ExitStack) -> Recording:
    try:
        if pair := open_pair(path, files):
            return _described(str(path), *pair)
        file = files.enter_context(path.open("rb"))
    except OSError as error:
        raise BadInput(f"Cannot read {error.filename or path}: {error.strerror}.") from error
    sample_type = sample_type or RAW_SUFFIXES.get(path.suffix.lower())
    if sample_type is None:
        raise BadInput(
            f"No {META} file beside {path} describes it, so its sample type is unknown. "
            f"Give its format: {', '.join(SAMPLE_BYTES)}, with _be if it is big-endian."
        )
    return Recording(str(path), sample_type, file, path.stat().st_size if path.is_file() else None)


def _described(name: str, metadata: Any, file: IO[bytes]) -> Recording:
    size, layout = file.seek(0, 2) - metadata["trailing_bytes"], metadata["layout"]
    if size < sum(chunk["header_bytes"] for chunk in layout["chunks"] if chunk["start"] == 0):
        raise BadInput(f"{name}: the data is shorter than its header and trailing bytes.")
    file.seek(0)
    captures = tuple(Capture(**capture) for capture in metadata["captures"])
    described = (metadata["sample_rate"], metadata["settings"], layout, captures)
    return Recording(name, metadata["sample_type"], file, size, *described)
