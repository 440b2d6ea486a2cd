"""ACE, SPIX, WAGE and Ascon: 128 bytes with no associated data."""

from collections.abc import Iterator

from featherbench_db.published import published_figures

from .figure import Figure, measured

_CORES = ("atmega128", "msp430", "cortex-m0plus", "cortex-m3")
_FAST_CYCLES = {
    "spix": (145_000, 115_000, 42_000, 20_000),
    "ace": (305_000, 235_000, 90_000, 41_000),
    "wage": (195_000, 260_000, 260_000, 160_000),
    "ascon-aead128": (66_000, 55_000, 19_200, 6_950),
}
_FAST_FLASH_BYTES = 32_768
_SHARE_OF_PAPER = {"spix": 0.5, "ace": 0.5, "ace-hash": 0.5, "wage": 0.8}
_UNPUBLISHED_FLASH_AND_CYCLES = (2048, 720_000)  # the paper has no ACE on the AVR
_SMALL_MSP430_RAM_BYTES = 96


def _fast() -> Iterator[Figure]:
    for scheme, targets in _FAST_CYCLES.items():
        largest = 0
        for core, target in zip(_CORES, targets, strict=True):
            result = measured(f"{scheme}/fast", core)
            largest = max(largest, result["flash_bytes"])
            yield Figure(f"{scheme}/fast on {core}", "cycles", result["cycles"], target)
        yield Figure(
            f"{scheme}/fast, largest on any of these", "flash bytes", largest, _FAST_FLASH_BYTES
        )


def _small_bounds(scheme: str, core: str) -> tuple[int, int]:
    for row in published_figures():
        if (row.scheme, row.target, row.message_bytes, row.ad_bytes) == (scheme, core, 128, 0):
            return row.flash_bytes or 0, int(row.cycles * _SHARE_OF_PAPER[scheme])
    return _UNPUBLISHED_FLASH_AND_CYCLES


def _small() -> Iterator[Figure]:
    for scheme in _SHARE_OF_PAPER:
        for core in ("atmega128", "msp430", "cortex-m3"):
            name, result = f"{scheme}/small on {core}", measured(f"{scheme}/small", core)
            flash, cycles = _small_bounds(scheme, core)
            yield Figure(name, "cycles", result["cycles"], cycles)
            yield Figure(name, "flash bytes", result["flash_bytes"], flash)
            if core == "msp430" and scheme in ("ace", "spix"):
                yield Figure(name, "RAM bytes", result["ram_bytes"], _SMALL_MSP430_RAM_BYTES)


def figures() -> Iterator[Figure]:
    yield from _fast()
    yield from _small()
