"""MAC611 and its rivals against Duval and Leurent's slides."""

import functools
from collections.abc import Iterator

from featherbench_db.published import published_figures

from ..reproduction.row import keyed_cycles
from .figure import Figure, measured

_M0, _M4 = "cortex-m0plus", "cortex-m4"
_LONG_WITH_SETUP = {_M4: 18_000, _M0: 125_000}
_SHORT_WITHOUT_SETUP = {_M4: 800, _M0: 3_800}
_RIVALS = ("poly1305-noekeon", "gmac-noekeon", "chaskey12", "cbc-mac-noekeon")
_LENGTHS = (56, 896, 7168)
_POLY1305_CYCLES_A_BYTE = 40
_NET = "cycles without set-up"


@functools.cache
def _without_setup(what: str, core: str, length: int) -> int:
    return keyed_cycles(measured(what, core, length))


def _best_published(scheme: str, core: str, length: int) -> int | None:
    point = (scheme, core, length)
    rows = [it for it in published_figures() if (it.scheme, it.target, it.message_bytes) == point]
    return min((row.cycles for row in rows), default=None)


def _slides(figure: int | None) -> str:
    return f"{figure:,} (Duval and Leurent)" if figure else ""


def _mac611() -> Iterator[Figure]:
    for core, target in _LONG_WITH_SETUP.items():
        cycles = measured("mac611/fast", core, 7168)["cycles"]
        rival = _slides(_best_published("mac611", core, 7168))
        yield Figure(f"mac611/fast on {core}, 7,168 bytes", "cycles", cycles, target, rival=rival)
    for core, target in _SHORT_WITHOUT_SETUP.items():
        cycles = _without_setup("mac611/fast", core, 56)
        rival = _slides(_best_published("mac611", core, 56))
        yield Figure(f"mac611/fast on {core}, 56 bytes", _NET, cycles, target, rival=rival)
    for row in published_figures():
        if (row.scheme, row.variant, row.message_bytes) == ("mac611", "small", 896):
            name, result = (
                f"mac611/small on {row.target}",
                measured("mac611/small", row.target, 896),
            )
            flash, cycles = row.flash_bytes or 0, keyed_cycles(result)
            yield Figure(name, "flash bytes", result["flash_bytes"], flash, rival=_slides(flash))
            yield Figure(f"{name}, 896 bytes", _NET, cycles, row.cycles, rival=_slides(row.cycles))


def _rivals() -> Iterator[Figure]:
    """Each against the fastest published row at each length that has one."""
    for scheme in _RIVALS:
        for core in (_M4, _M0):
            for length in _LENGTHS:
                if best := _best_published(scheme, core, length):
                    cycles = _without_setup(f"{scheme}/fast", core, length)
                    name = f"{scheme}/fast on {core}, {length:,} bytes"
                    yield Figure(name, _NET, cycles, best, rival=_slides(best))
    per_byte = _without_setup("poly1305-noekeon/fast", _M0, 7168) / 7168
    name = f"poly1305-noekeon/fast on {_M0}"
    yield Figure(name, "cycles a byte", per_byte, _POLY1305_CYCLES_A_BYTE)


def figures() -> Iterator[Figure]:
    _without_setup.cache_clear()
    yield from _mac611()
    yield from _rivals()
