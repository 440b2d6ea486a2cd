"""The figures that the manual prints, each beside its rival and the project's goal for it."""

import importlib
from collections.abc import Iterator

from .figure import Figure

GROUPS = (
    "ciphers",
    "chips",
    "riscv",
    "deployed",
    "popular",
    "public_key",
    "macs",
    "radio",
    "aes",
    "handshakes",
    "hardware",
    "board",
    "libraries",
    "leaks",
    "editor",
    "service",
    "dashboard",
    "chaos",
    "readers",
    "transfer",
)
# These run only when they are named: the first takes minutes, and the second fetches gigabytes.
OTHER_GROUPS = ("standards", "start")


def figures_of(group: str) -> Iterator[Figure]:
    """Each group is a module here with a function `figures`."""
    yield from importlib.import_module(f".{group}", __name__).figures()
