"""ACE, SPIX, WAGE and Ascon: 128 bytes with no associated data."""

from collections.abc import Iterator

from featherbench_db.published import PublishedFigure, published_figures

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


def _published(scheme: str, core: str) -> PublishedFigure | None:
    point = (scheme, core, 128, 0)
    rows = published_figures()
    return next(
        (it for it in rows if (it.scheme, it.target, it.message_bytes, it.ad_bytes) == point), None
    )


def _in_the_paper(figure: int | None) -> str:
    return f"{figure:,} (Yi, Gong and Mandal)" if figure else ""


def _fast() -> Iterator[Figure]:
    for scheme, targets in _FAST_CYCLES.items():
        largest = 0
        for core, target in zip(_CORES, targets, strict=True):
            result, theirs = measured(f"{scheme}/fast", core), _published(scheme, core)
            largest = max(largest, result["flash_bytes"])
            rival = _in_the_paper(theirs.cycles if theirs else None)
            yield Figure(
                f"{scheme}/fast on {core}", "cycles", result["cycles"], target, rival=rival
            )
        yield Figure(
            f"{scheme}/fast, largest on any of these", "flash bytes", largest, _FAST_FLASH_BYTES
        )


def _small() -> Iterator[Figure]:
    for scheme, share in _SHARE_OF_PAPER.items():
        for core in ("atmega128", "msp430", "cortex-m3"):
            name, result = f"{scheme}/small on {core}", measured(f"{scheme}/small", core)
            (flash, cycles), rivals = _UNPUBLISHED_FLASH_AND_CYCLES, ("", "")
            if theirs := _published(scheme, core):
                flash, cycles = theirs.flash_bytes or 0, int(theirs.cycles * share)
                rivals = _in_the_paper(theirs.cycles), _in_the_paper(flash)
            yield Figure(name, "cycles", result["cycles"], cycles, rival=rivals[0])
            yield Figure(name, "flash bytes", result["flash_bytes"], flash, rival=rivals[1])
            if core == "msp430" and scheme in ("ace", "spix"):
                yield Figure(name, "RAM bytes", result["ram_bytes"], _SMALL_MSP430_RAM_BYTES)


def figures() -> Iterator[Figure]:
    yield from _fast()
    yield from _small()
