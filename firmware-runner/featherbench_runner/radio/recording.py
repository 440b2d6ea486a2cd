"""Reads recordings as streams: a SigMF pair by either name, a SigMF archive, or a raw file."""

import contextlib
import dataclasses
import lzma
import math
import tarfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO, Any

from ..system import launcher
from ..system.errors import BadInput, PastLimit, unknown_name
from . import native
from .profile import GNURADIO, WIFI, WIFI_SAMPLE_RATE, Profile
from .receiver import Frame, Receiver

META, DATA, ARCHIVE = ".sigmf-meta", ".sigmf-data", ".sigmf"
SAMPLE_BYTES = {"cf32": 8, "ci16": 4, "ci8": 2}
RAW_SUFFIXES = {
    **dict.fromkeys((".cf32", ".fc32", ".cfile"), "cf32"),
    **dict.fromkeys((".ci16", ".cs16", ".sc16"), "ci16"),
    **dict.fromkeys((".ci8", ".cs8", ".sc8"), "ci8"),
}
_ARCHIVE_ENDINGS = (ARCHIVE, f"{ARCHIVE}.gz", f"{ARCHIVE}.xz")
_MAX_METADATA_BYTES = 64 << 20
_CHUNK_BYTES = 1 << 18
_RATE_TOLERANCE = 1e-3
_DAMAGED_ARCHIVE = (tarfile.TarError, EOFError, zlib.error, lzma.LZMAError)


@dataclass
class Recording:
    name: str
    sample_type: str
    file: IO[bytes]  # at the first sample
    size: int | None  # of the samples, in bytes; a pipe has none
    sample_rate: float | None = None
    settings: dict[str, Any] = field(default_factory=dict)  # of `Profile`, from the metadata

    def profile(self, phy: str | None = None, **chosen: Any) -> Profile:
        """The metadata's settings, under those of `chosen` that are not None."""
        recorded = self.settings.get("phy")
        phy = phy or recorded or GNURADIO
        settings = self.settings if recorded in (phy, None) and phy == GNURADIO else {}
        given = {name: value for name, value in chosen.items() if value is not None}
        fields: dict[str, Any] = settings | given | {"phy": phy}
        return Profile(**fields)

    def warnings(self, profile: Profile) -> Iterator[str]:
        if (recorded := self.settings.get("phy", profile.phy)) != profile.phy:
            yield f"The metadata of {self.name} says that it holds {recorded}, not {profile.phy}."
        if self.size and self.size % SAMPLE_BYTES[self.sample_type]:
            yield f"{self.name} ends inside a sample: it is cut short, or not {self.sample_type}."

    def frames(self, profile: Profile) -> Iterator[Frame]:
        rate = self.sample_rate or WIFI_SAMPLE_RATE
        if profile.phy == WIFI and not math.isclose(
            rate, WIFI_SAMPLE_RATE, rel_tol=_RATE_TOLERANCE
        ):
            raise BadInput(
                f"{self.name} is at {rate / 1e6:g} Msample/s, and 802.11a needs "
                f"{WIFI_SAMPLE_RATE / 1e6:g}. Resample it first."
            )
        return self._frames(Receiver(profile, self.sample_type))

    def _frames(self, receiver: Receiver) -> Iterator[Frame]:
        read = 0
        while chunk := self.file.read(
            _CHUNK_BYTES if self.size is None else min(_CHUNK_BYTES, self.size - read)
        ):
            launcher.checkpoint()
            yield from receiver.push(chunk)
            read += len(chunk)
        yield from receiver.finish()


def find_sample_type(name: str) -> str:
    if (short := name.lower().removesuffix("_le")) not in SAMPLE_BYTES:
        raise unknown_name("sample type", name, SAMPLE_BYTES)
    return short


@contextlib.contextmanager
def open_recording(
    path: Path, sample_type: str | None = None, sample_rate: float | None = None
) -> Iterator[Recording]:
    """The arguments describe a raw file. They must not contradict a SigMF file's metadata."""
    sample_type = sample_type and find_sample_type(sample_type)
    with contextlib.ExitStack() as files:
        try:
            recording = _open(path, sample_type, files)
        except OSError as error:
            raise BadInput(f"Cannot read {error.filename or path}: {error.strerror}.") from error
        for what, given, recorded in (
            ("sample type", sample_type, recording.sample_type),
            ("sample rate", sample_rate, recording.sample_rate),
        ):
            if given and recorded and given != recorded:
                raise BadInput(f"{path}: the metadata gives the {what} {recorded}, not {given}.")
        try:
            yield dataclasses.replace(recording, sample_rate=recording.sample_rate or sample_rate)
        except _DAMAGED_ARCHIVE as error:
            raise BadInput(f"{path}: the archive is damaged: {error}.") from error


def _open(path: Path, sample_type: str | None, files: contextlib.ExitStack) -> Recording:
    if path.name.lower().endswith(_ARCHIVE_ENDINGS):
        try:
            return _open_archive(path, files.enter_context(tarfile.open(path)))
        except _DAMAGED_ARCHIVE as error:
            raise BadInput(f"{path} is not a whole SigMF archive (a tar file).") from error

    base = str(path).removesuffix(META).removesuffix(DATA)
    meta = Path(base + META)
    if path == meta or (meta.exists() and (path.suffix == DATA or not path.exists())):
        with meta.open("rb") as file:
            metadata = _read_metadata(str(meta), file)
        data = meta.parent / Path(metadata["dataset"] or base + DATA).name
        if "\0" in data.name:
            raise BadInput(f"{meta}: core:dataset is not a file name.")
        return _described(str(path), metadata, files.enter_context(data.open("rb")))

    file = files.enter_context(path.open("rb"))
    sample_type = sample_type or RAW_SUFFIXES.get(path.suffix.lower())
    if sample_type is None:
        raise BadInput(
            f"{path} has no {meta.name} beside it, so its sample type is unknown. "
            f"Give its format: {', '.join(SAMPLE_BYTES)}."
        )
    return Recording(str(path), sample_type, file, path.stat().st_size if path.is_file() else None)


def _open_archive(path: Path, archive: tarfile.TarFile) -> Recording:
    # macOS adds a `._` twin of each file.
    members = {
        PurePosixPath(member.name): member
        for member in archive
        if member.isfile() and not PurePosixPath(member.name).name.startswith("._")
    }
    metas = [name for name in members if name.suffix == META]
    if len(metas) != 1:
        raise BadInput(f"{path} holds {len(metas)} {META} files; exactly one can be read.")

    def opened(name: PurePosixPath) -> IO[bytes]:
        if name not in members or (file := archive.extractfile(members[name])) is None:
            raise BadInput(f"{path} lacks {name}.")
        return file

    metadata = _read_metadata(f"{path}: {metas[0]}", opened(metas[0]))
    return _described(str(path), metadata, opened(metas[0].with_suffix(DATA)))


def _read_metadata(name: str, file: IO[bytes]) -> Any:
    text = file.read(_MAX_METADATA_BYTES + 1)
    if len(text) > _MAX_METADATA_BYTES:
        raise PastLimit(f"{name}: metadata may take {_MAX_METADATA_BYTES >> 20} MiB at most.")
    try:
        return native.call("metadata", text)[0]
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from None


def _described(name: str, metadata: Any, file: IO[bytes]) -> Recording:
    size = file.seek(0, 2) - metadata["header_bytes"] - metadata["trailing_bytes"]
    if size < 0:
        raise BadInput(f"{name}: the data is shorter than its header and trailing bytes.")
    file.seek(metadata["header_bytes"])
    described = (metadata["sample_rate"], metadata["settings"])
    return Recording(name, metadata["sample_type"], file, size, *described)
