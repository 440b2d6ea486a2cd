"""Writes recordings: a SigMF pair or archive, or a raw file."""

import hashlib
import io
import json
import tarfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..system.errors import BadInput
from .native import Samples, as_cf32
from .recording import Capture
from .sample_types import RAW_SUFFIXES, datatype, find_sample_type, part_type
from .sigmf_pairs import ARCHIVE, DATA, META
from .waveform import WIFI, WIFI_SAMPLE_RATE, Waveform, ends_in_its_crc


@dataclass(frozen=True)
class Annotation:
    start: int
    samples: int
    data: bytes  # as `Frame.data`
    label: str | None = None


def _packed(samples: Samples, sample_type: str) -> tuple[bytes, float]:
    """Integers are scaled to fill their range; the gain comes with the bytes."""
    parts, part = np.frombuffer(as_cf32(samples), "<f4"), part_type(sample_type)
    if part.kind == "f":
        return parts.astype(part).tobytes(), 1.0
    half_range = 2 ** (8 * part.itemsize - 1)
    gain = (half_range - 1) / (float(np.abs(parts).max(initial=0)) or 1)
    values = np.rint(parts.astype(float) * gain) + half_range * (part.kind == "u")
    return values.astype(part).tobytes(), gain


def _capture_fields(capture: Capture) -> dict[str, object]:
    fields = {
        "core:sample_start": capture.start,
        "core:global_index": capture.global_index,
        "core:frequency": capture.frequency,
        "core:datetime": capture.datetime,
    }
    return {key: value for key, value in fields.items() if value is not None}


def sigmf_files(
    samples: Samples,
    profile: Waveform,
    annotations: Sequence[Annotation] = (),
    sample_type: str = "cf32",
    sample_rate: float | None = None,
    captures: Sequence[Capture] = (),
) -> dict[str, bytes]:
    """The contents of the pair, by suffix. A jump in `global_index` marks a break."""
    sample_type = find_sample_type(sample_type)
    data, gain = _packed(samples, sample_type)
    if profile.phy == WIFI:
        if sample_rate not in (None, WIFI_SAMPLE_RATE):
            raise BadInput(f"802.11a is at 20 Msample/s, not {sample_rate:g} samples a second.")
        sample_rate, bytes_key = WIFI_SAMPLE_RATE, "featherbench:psdu_hex"
        settings: dict[str, object] = {"profile": "802.11a"}
        if not (profile.crc or any(ends_in_its_crc(each.data) for each in annotations)):
            settings["crc32"] = False
    else:
        bytes_key = "featherbench:payload_hex"
        settings = {"profile": profile.phy, "modulation": profile.rate, "crc32": profile.crc}
        settings |= {"scramble": profile.scramble, "pilots": profile.pilots}
    metadata = {
        "global": {
            "core:datatype": datatype(sample_type),
            "core:version": "1.2.0",
            **({"core:sample_rate": sample_rate} if sample_rate else {}),
            "core:sha512": hashlib.sha512(data).hexdigest(),
            "core:extensions": [{"name": "featherbench", "version": "1.0.0", "optional": True}],
            **{f"featherbench:{key}": value for key, value in (settings | {"gain": gain}).items()},
        },
        "captures": [_capture_fields(each) for each in captures] or [{"core:sample_start": 0}],
        "annotations": [
            {"core:sample_start": each.start, "core:sample_count": each.samples}
            | {bytes_key: each.data.hex()}
            | ({"core:label": each.label} if each.label else {})
            for each in annotations
        ],
    }
    return {META: json.dumps(metadata, indent=1).encode() + b"\n", DATA: data}


def sigmf_archive(name: str, files: dict[str, bytes]) -> bytes:
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w", format=tarfile.PAX_FORMAT) as archive:
        for suffix, data in files.items():
            member = tarfile.TarInfo(f"{name}/{name}{suffix}")
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return content.getvalue()


def write_recording(
    path: Path,
    samples: Samples,
    profile: Waveform,
    annotations: Sequence[Annotation] = (),
    sample_type: str | None = None,
    sample_rate: float | None = None,
) -> list[Path]:
    """The suffix picks an archive or a raw file; any other name gives a pair. Returns the files."""
    by_name = RAW_SUFFIXES.get(path.suffix.lower())
    sample_type = find_sample_type(sample_type or by_name or "cf32")
    if by_name not in (None, sample_type):
        raise BadInput(f"The name {path.name} says {by_name}, not {sample_type}.")
    pair = sigmf_files(samples, profile, annotations, sample_type, sample_rate)
    if by_name:
        files = {path: pair[DATA]}
    elif path.suffix.lower() == ARCHIVE:
        files = {path: sigmf_archive(path.stem, pair)}
    else:
        base = str(path).removesuffix(META).removesuffix(DATA)
        files = {Path(base + suffix): content for suffix, content in pair.items()}
    for file, content in files.items():
        try:
            file.write_bytes(content)
        except OSError as error:
            raise BadInput(f"Cannot write {file}: {error.strerror}.") from error
    return list(files)
