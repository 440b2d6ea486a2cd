"""Mathur and Subbalakshmi's security claims, beside what can be computed or shown."""

import functools
import itertools
import math
import runpy
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from featherbench_runner.system.paths import asset

from .row import Row

_GENERATOR = (
    (1, 1, 3, 2, 189, 71),
    (2, 1, 1, 3, 169, 27),
    (3, 2, 1, 1, 192, 209),
    (1, 3, 2, 1, 91, 179),
)
_FROM_MATRICES = "Computed from the paper's matrices, in the AES field."
_FROM_SBOX = "Computed over the whole AES S-box, which HD uses."
_NOT_EXAMINED = "not examined"
_ARGUED = (
    "This argument is our own, and nobody has reviewed it. See “Wi-Fi frames and the HD cipher” "
    "in the manual."
)
_ZERO_MASK = (
    "Round 9 makes six bytes out of four, so any five of the six obey a linear equation, whatever "
    "the input is. A linear trail can start there, and needs only five S-boxes of round 10."
)


@functools.cache
def _aes_formulas() -> dict[str, Any]:
    return runpy.run_path(str(asset("crypto/shared/rijndael-family/aes_formulas.py")))


def _determinant(rows: Sequence[int], columns: Sequence[int]) -> int:
    total = int(not rows)
    for column in columns:
        minor = _determinant(rows[1:], [other for other in columns if other != column])
        total ^= _aes_formulas()["multiply"](minor, _GENERATOR[rows[0]][column])
    return total


def _is_superregular(width: int) -> bool:
    """Whether every square part of the matrix's first columns is invertible."""
    return all(
        _determinant(rows, columns)
        for size in range(1, 5)
        for rows in itertools.combinations(range(4), size)
        for columns in itertools.combinations(range(width), size)
    )


def _sbox_exponents() -> tuple[int, int]:
    """Of two: the likeliest difference, and the strongest linear correlation."""
    sbox, every = np.array(_aes_formulas()["sbox"]()), np.arange(256)
    pairs = max(np.bincount(sbox ^ sbox[every ^ delta]).max() for delta in every[1:])
    signs = np.array([[(-1) ** (mask & x).bit_count() for x in range(256)] for mask in range(256)])
    strongest = np.abs(signs[1:, sbox] @ signs.T).max()
    return round(math.log2(pairs / 256)), round(math.log2(strongest / 256))


@functools.cache
def _claims() -> list[tuple[str, int | str, int | str | None, str]]:
    """A superregular map from k bytes to n has branch number n + 1, and its transpose k + 1."""
    narrow, wide = _is_superregular(4), _is_superregular(6)
    difference, correlation = _sbox_exponents()
    branches = "Branch number of the 4 x 6 matrix"
    return [
        ("Both codes are MDS", "yes", "yes" if narrow and wide else "no", _FROM_MATRICES),
        ("Branch number of the 4 x 4 matrix", 5, 4 + 1 if narrow else None, _FROM_MATRICES),
        (f"{branches}, for differences", 7, 6 + 1 if wide else None, _FROM_MATRICES),
        (f"{branches}, for linear masks", 7, 4 + 1 if wide else None, _FROM_MATRICES),
        ("The S-box's likeliest difference", "2^-6", f"2^{difference}", _FROM_SBOX),
        ("The S-box's strongest correlation", "2^-3", f"2^{correlation}", _FROM_SBOX),
        (
            "Active S-boxes in a differential trail",
            35,
            (4 + 1) * (6 + 1) if narrow and wide else None,
            "The paper's own bound, the product of the two branch numbers for differences.",
        ),
        (
            "Best differential trail",
            "2^-215",
            f"2^{35 * difference}",
            "Ours is the paper's own 35 active S-boxes, each at the likeliest difference.",
        ),
        ("Active S-boxes in a linear trail", 35, 5, f"{_ZERO_MASK} {_ARGUED}"),
        ("Best linear trail", "2^-105", f"2^{5 * correlation}", f"{_ZERO_MASK} {_ARGUED}"),
        (
            "The Square attack reaches under seven rounds",
            "yes",
            _NOT_EXAMINED,
            "The paper argues from HD's likeness to AES that fewer than seven rounds are weak. We "
            "have not tried this attack, since another one breaks all ten rounds.",
        ),
        (
            "As secure as AES",
            "yes",
            "no",
            f"A test recovers the whole key from 324 bytes of keystream. {_ARGUED}",
        ),
    ]


def rows() -> Iterator[Row]:
    for claim, published, ours, remark in _claims():
        yield Row(
            table="Security claims",
            source="Sections III and IV",
            row=claim,
            published=published,
            ours=ours,
            better=None,
            remarks=[remark],
            is_comparable=False,
            tolerance=None if ours == _NOT_EXAMINED else 0,
        )
