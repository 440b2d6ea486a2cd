"""What cryptography costs on a small device: the Python API, the server and the command line.

    >>> import featherbench
    >>> rows = featherbench.run("spix/fast", target=["msp430"], message=[16, 40])

The manual describes the API. Importing this package loads none of it until it is used.
"""

import importlib
from typing import TYPE_CHECKING, Any

from featherbench_runner._released import offer_released_modules

if TYPE_CHECKING:
    from .library import *  # noqa: F403

VERSION = "0.1.0"

offer_released_modules(
    "featherbench",
    {
        "matrix": "featherbench_runner.planning.matrix featherbench_runner.planning.selection",
        "comparison": "featherbench_runner.planning.comparison",
        "tasks": "featherbench_runner.planning.tasks .products ._released",
        "bench.processes": ".staging.processes",
        "bench.postgresql": ".staging.postgresql",
    },
)

_FUNCTIONS = ("run", "verify", "compute", "leakage", "profile", "compare", "source", "calibrate")


def _from_library(name: str) -> Any:
    """Submodules are in lower case, and must not load the API on their way in."""
    if name in (*_FUNCTIONS, "__all__") or name[:1].isupper():
        library = importlib.import_module(".library", __name__)
        if name in (*library.__all__, "__all__"):
            return getattr(library, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), *_from_library("__all__")]


if not TYPE_CHECKING:  # which would take any misspelt name for one of these
    __getattr__ = _from_library
