"""NIST's finalists against their best rows on real boards, and the schemes that people deploy."""

import statistics
from collections.abc import Iterator

from featherbench_db.published.boards import board_figures
from featherbench_runner.targets.core import microcontrollers

from ..reproduction.row import keyed_cycles
from . import rivals
from .figure import Figure, measured

_FINALISTS = ("xoodyak", "tinyjambu-128", "gift-cofb", "schwaemm256-128")
_MESSAGE_BYTES, _AES_BLOCK_BYTES = 128, 16
_MOST_OF_EACH, _MOST_OF_ALL = 0.95, 0.75
_CYCLES = (
    ("chacha20-poly1305", "cortex-m4", 4200),
    ("chacha20-poly1305", "cortex-m0plus", 14_000),
    ("sha3-256", "cortex-m4", 10_000),
)
_MOST_CMAC_OVERHEAD_PERCENT = 10


def _finalists() -> Iterator[Figure]:
    best = {
        (it.scheme, it.target): it.cycles
        for it in board_figures()
        if (it.operation, it.message_bytes) == ("encrypt", _MESSAGE_BYTES)
    }
    ratios = []
    for scheme, chip in (pair for name in _FINALISTS for pair in best if pair[0] == name):
        ours, theirs = measured(f"{scheme}/fast", chip)["cycles"], best[scheme, chip]
        ratios.append(ours / theirs)
        goal, rival = int(theirs * _MOST_OF_EACH), rivals.finalist(scheme, chip, theirs)
        yield Figure(f"{scheme}/fast on {chip}", "cycles", ours, goal, rival=rival)
    name = f"Geometric mean of those {len(ratios)}"
    yield Figure(name, "of the boards' cycles", statistics.geometric_mean(ratios), _MOST_OF_ALL)


def _cmac_overhead(core: str) -> Figure:
    """CMAC encrypts each block, and one more for its subkeys."""
    aes, ours = measured("aes128/fast", core), measured("aes128-cmac/fast", core)["cycles"]
    least = aes["setup_cycles"] + (1 + _MESSAGE_BYTES // _AES_BLOCK_BYTES) * keyed_cycles(aes)
    name = f"aes128-cmac/fast on {core}, over its AES calls and key schedule"
    note = f"{ours:,} cycles against {least:,}"
    return Figure(name, "%", 100 * (ours / least - 1), _MOST_CMAC_OVERHEAD_PERCENT, note=note)


def figures() -> Iterator[Figure]:
    yield from _finalists()
    for scheme, core, target in _CYCLES:
        cycles, rival = (
            measured(f"{scheme}/fast", core)["cycles"],
            rivals.record_holder(scheme, core, "hash"),
        )
        yield Figure(f"{scheme}/fast on {core}, 128 bytes", "cycles", cycles, target, rival=rival)
    yield from (_cmac_overhead(core.name) for core in microcontrollers())
