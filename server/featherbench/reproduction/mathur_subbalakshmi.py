"""Mathur and Subbalakshmi: their two plots as ratios of cycles, and their security claims."""

import itertools
from collections.abc import Iterator, Sequence

from featherbench_runner.catalogue import find_scheme
from featherbench_runner.core import microcontrollers

from .evidence import Evidence
from .row import Row, keyed_cycles

_CLAIMED_SAVING = 40
_HEADER_BYTES = 22
_PAYLOADS = (16, 256, 1500, 2312)
_GENERATOR = (
    (1, 1, 3, 2, 189, 71),
    (2, 1, 1, 3, 169, 27),
    (3, 2, 1, 1, 192, 209),
    (1, 3, 2, 1, 91, 179),
)
_OUR_HD = "HD is our completion of the paper, and it is broken."
_CYCLES = (
    "The paper measured energy on a 1.8 GHz Pentium 4 and a 233 MHz ARM board; ours is a ratio "
    "of cycles, without key set-up."
)


def _keystream(evidence: Evidence) -> Iterator[Row]:
    for core in microcontrollers():
        found = {
            name: evidence.figure(f"{name}/fast", core.name)
            for name in ("aes128", "hd", "rijndael256")
        }
        per_byte = {
            name: keyed_cycles(each) / find_scheme(name).sizes.output
            for name, each in found.items()
            if each
        }
        for name, result in found.items():
            yield Row(
                table="Per keystream byte",
                row=f"{find_scheme(name).title}, {core.title}",
                unit="cycles",
                published=None,
                ours=per_byte.get(name),
                remarks=[
                    "The paper plots these with no figures. Its third bar is AES with a 256-bit "
                    "block."
                ],
            ).measured_by(result)
        is_known = {"hd", "aes128"} <= per_byte.keys()
        yield Row(
            table="HD's saving per keystream byte, against AES-128",
            row=core.title,
            unit="%",
            published=_CLAIMED_SAVING,
            ours=100 * (1 - per_byte["hd"] / per_byte["aes128"]) if is_known else None,
            better=None,
            remarks=[_CYCLES, _OUR_HD],
        ).measured_by(found["hd"])


def _frames(evidence: Evidence) -> Iterator[Row]:
    for core, length in itertools.product(microcontrollers(), _PAYLOADS):
        aes, hd = (
            evidence.figure(f"{name}/fast", core.name, "encrypt", length, _HEADER_BYTES)
            for name in ("aes128-ccm", "hd-ccm")
        )
        yield Row(
            table="HD's saving per frame, against AES-CCMP",
            row=f"{length:,} bytes, {core.title}",
            unit="%",
            published=_CLAIMED_SAVING,
            ours=100 * (1 - keyed_cycles(hd) / keyed_cycles(aes)) if aes and hd else None,
            better=None,
            remarks=[
                "The paper's conclusion claims the 40 % for CCMP, but measured it on the cipher "
                "alone. AES still makes the CBC-MAC.",
                _CYCLES,
                _OUR_HD,
            ],
        ).measured_by(hd)


def _times(a: int, b: int) -> int:
    """In the AES field."""
    return _times(a << 1 ^ 0x11B * (a >> 7), b >> 1) ^ a * (b & 1) if b else 0


def _determinant(rows: Sequence[int], columns: Sequence[int]) -> int:
    total = int(not rows)
    for column in columns:
        minor = _determinant(rows[1:], [other for other in columns if other != column])
        total ^= _times(_GENERATOR[rows[0]][column], minor)
    return total


def _is_superregular(width: int) -> bool:
    """Whether every square part of the matrix's first columns is invertible."""
    return all(
        _determinant(rows, columns)
        for size in range(1, 5)
        for rows in itertools.combinations(range(4), size)
        for columns in itertools.combinations(range(width), size)
    )


def _claims() -> Iterator[Row]:
    """A superregular map from k bytes to n has branch number n + 1, and its transpose k + 1."""
    narrow, wide = _is_superregular(4), _is_superregular(6)
    computed = "Computed from the paper's matrices, in the AES field."
    argued = "Our own argument, which is unreviewed; see docs/wifi.md."
    for claim, published, ours, remark in (
        ("Both codes are MDS", "yes", "yes" if narrow and wide else "no", computed),
        ("Branch number of the 4 x 4 matrix", 5, 4 + 1 if narrow else None, computed),
        (
            "Branch number of the 4 x 6 matrix, for differences",
            7,
            6 + 1 if wide else None,
            computed,
        ),
        (
            "Branch number of the 4 x 6 matrix, for linear masks",
            7,
            4 + 1 if wide else None,
            computed,
        ),
        (
            "Active S-boxes in a linear trail",
            35,
            5,
            f"A mask on five bytes of a wide column matches the zero mask before it. {argued}",
        ),
        ("Best differential trail", "2^-215", f"2^-{35 * 6}", "35 active S-boxes at 2^-6 each."),
        (
            "As secure as AES",
            "yes",
            "no",
            f"A test recovers the whole key from 324 bytes of keystream. {argued}",
        ),
    ):
        yield Row(
            table="Security claims",
            row=claim,
            published=published,
            ours=ours,
            better=None,
            remarks=[remark],
            is_comparable=False,
        )


def rows(evidence: Evidence) -> Iterator[Row]:
    yield from _keystream(evidence)
    yield from _frames(evidence)
    yield from _claims()
