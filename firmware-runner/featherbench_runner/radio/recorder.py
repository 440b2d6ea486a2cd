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
from .profile import WIFI, WIFI_SAMPLE_RATE, Profile
from .recording import ARCHIVE, DATA, META, RAW_SUFFIXES, find_sample_type

_DATATYPES = {"cf32": "cf32_le", "ci16": "ci16_le", "ci8": "ci8"}
_INTEGERS = {"ci16": "<i2", "ci8": "i1"}


@dataclass(frozen=True)
class Annotation:
    start: int
    samples: int
    data: bytes  # as `Frame.data`
    label: str | None = None


def _packed(samples: Samples, sample_type: str) -> tuple[bytes, float]:
    """Integers are scaled to fill their range; the gain comes with the bytes."""
    if sample_type not in _INTEGERS:
        return as_cf32(samples), 1.0
    parts, integer = np.frombuffer(as_cf32(samples), "<f4"), np.dtype(_INTEGERS[sample_type])
    gain = (2 ** (8 * integer.itemsize - 1) - 1) / (float(np.abs(parts).max(initial=0)) or 1)
    return np.rint(parts * gain).astype(integer).tobytes(), gain


def sigmf_files(
    samples: Samples,
    profile: Profile,
    annotations: Sequence[Annotation] = (),
    sample_type: str = "cf32",
    sample_rate: float | None = None,
) -> dict[str, bytes]:
    """The contents of the pair, by suffix."""
    sample_type = find_sample_type(sample_type)
    data, gain = _packed(samples, sample_type)
    if profile.phy == WIFI:
        if sample_rate not in (None, WIFI_SAMPLE_RATE):
            raise BadInput(f"802.11a is at 20 Msample/s, not {sample_rate:g} samples a second.")
        sample_rate, bytes_key = WIFI_SAMPLE_RATE, "featherbench:psdu_hex"
        settings: dict[str, object] = {"profile": "802.11a"}
    else:
        bytes_key = "featherbench:payload_hex"
        settings = {"profile": profile.phy, "modulation": profile.rate, "crc32": profile.crc}
        settings |= {"scramble": profile.scramble, "pilots": profile.pilots}
    metadata = {
        "global": {
            "core:datatype": _DATATYPES[sample_type],
            "core:version": "1.2.0",
            **({"core:sample_rate": sample_rate} if sample_rate else {}),
            "core:sha512": hashlib.sha512(data).hexdigest(),
            "core:extensions": [{"name": "featherbench", "version": "1.0.0", "optional": True}],
            **{f"featherbench:{key}": value for key, value in (settings | {"gain": gain}).items()},
        },
        "captures": [{"core:sample_start": 0}],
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
    profile: Profile,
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
