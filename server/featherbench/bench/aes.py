"""One block of AES-128 without key set-up."""

from collections.abc import Iterator

from ..reproduction.row import keyed_cycles
from .figure import Figure, measured

_TARGETS = {
    "cortex-m3": (637, "637 (Schwabe and Stoffelen, on a board)"),
    "atmega128": (2400, ""),
}


def figures() -> Iterator[Figure]:
    for core, (target, rival) in _TARGETS.items():
        cycles = keyed_cycles(measured("aes128/fast", core))
        yield Figure(
            f"aes128/fast on {core}, without set-up", "cycles", cycles, target, rival=rival
        )
