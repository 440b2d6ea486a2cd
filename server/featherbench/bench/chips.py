"""Chips: the models' error against NIST's boards, our code on them, and the time for a figure."""

import time
from collections.abc import Iterator

from featherbench_db.published.boards import model_error
from featherbench_runner.targets.target import find_target

from .figure import Figure, measured

_MEDIAN_AND_P90_PERCENT = {
    "atmega328p": (1, 3),
    "nrf52840": (2, 8),
    "samd21": (3, 8),
    "sam3x8e": (5, 10),
}
_FAST_CYCLES = (
    ("ascon-aead128", "nrf52840", 6_600),
    ("ascon-aead128", "samd21", 19_000),
    ("ascon-aead128", "sam3x8e", 8_000),
    ("spix", "nrf52840", 19_500),
    ("ace", "nrf52840", 42_000),
    ("wage", "nrf52840", 90_000),
)
_TIMED = (("spix/fast", "nrf52840", 128), ("wage/ref", "samd21", 1024))
_MOST_TIME_RATIO = 1.3
_TRIES = 3


def _errors() -> Iterator[Figure]:
    for chip, (median, p90) in _MEDIAN_AND_P90_PERCENT.items():
        error = model_error(chip)
        assert error
        note = f"stored; {error.rows} implementations on the {error.board}"
        yield Figure(
            f"Median error on {chip}",
            "%",
            error.median_percent,
            median,
            note=note,
            is_model_error=True,
        )
        yield Figure(f"90th percentile on {chip}", "%", error.p90_percent, p90, is_model_error=True)


def _time_ratio(what: str, chip: str, length: int) -> Figure:
    def seconds(target: str) -> float:
        start = time.perf_counter()
        measured(what, target, length)
        return time.perf_counter() - start

    tries = [(seconds(chip), seconds(find_target(chip).core_name)) for _ in range(_TRIES)]
    on_chip, on_core = map(min, zip(*tries, strict=True))
    name = f"Time for a figure of {what} on {chip}, {length:,} bytes"
    note = f"{on_chip:.2f} against {on_core:.2f} s, the least of {_TRIES}"
    return Figure(
        name, "times its core's", on_chip / on_core, _MOST_TIME_RATIO, note=note, is_timed=True
    )


def figures() -> Iterator[Figure]:
    yield from _errors()
    for scheme, chip, target in _FAST_CYCLES:
        cycles = measured(f"{scheme}/fast", chip)["cycles"]
        yield Figure(f"{scheme}/fast on {chip}", "cycles", cycles, target)
    for timed in _TIMED:
        yield _time_ratio(*timed)
