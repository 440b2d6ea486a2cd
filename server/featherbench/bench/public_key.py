"""Our tuned X25519, P-256 and ML-KEM-768."""

import subprocess
import sys
import time
from collections.abc import Iterator

from featherbench_runner.system import launcher

from . import rivals
from .figure import Figure, measured, sizes_of

_SIGNED_BYTES = 32
_CYCLES: tuple[tuple[str, str, dict[str, int | None]], ...] = (
    ("x25519", "cortex-m4", {"agree": 530_000}),
    ("x25519", "cortex-m0plus", {"agree": 3_200_000}),
    ("x25519", "ibex", {"agree": None}),
    ("x25519", "hazard3", {"agree": None}),
    ("p256", "cortex-m4", {"agree": 880_000, "sign": 370_000, "verify": 950_000}),
    ("p256", "nrf52840", dict.fromkeys(("keygen", "agree", "sign", "verify"))),
    ("p256", "cortex-m0plus", {"agree": 4_400_000}),
    ("p256", "ibex", {"agree": None}),
    ("p256", "hazard3", {"agree": None}),
    (
        "ml-kem-768",
        "cortex-m4",
        {"keygen": 625_000, "encapsulate": 640_000, "decapsulate": 690_000},
    ),
    ("ml-kem-768", "cortex-m0plus", dict.fromkeys(("keygen", "encapsulate", "decapsulate"))),
)


def _seconds_to_a_figure() -> float:
    command = [sys.executable, "-m", "featherbench", "run", "x25519/fast", "-t", "cortex-m4"]
    with launcher.scratch_folder() as folder:
        start = time.monotonic()
        subprocess.run([*command, "--data", folder], check=True, capture_output=True)
        return time.monotonic() - start


def figures() -> Iterator[Figure]:
    for scheme, target, operations in _CYCLES:
        for operation, most in operations.items():
            row = measured(f"{scheme}/fast", target, _SIGNED_BYTES, operation)
            note = sizes_of(row)
            if row["seeds"]:
                note += f"; {row['least_cycles']:,} to {row['most_cycles']:,}"
            name = f"{scheme}/fast on {target}, {operation}"
            rival = rivals.record_holder(scheme, target, operation)
            yield Figure(name, "cycles", row["cycles"], most, note=note, rival=rival)
    yield Figure(
        "A checked figure of x25519/fast on cortex-m4",
        "s",
        _seconds_to_a_figure(),
        10,
        is_timed=True,
    )
