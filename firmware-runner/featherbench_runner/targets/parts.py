"""Chips, and whether a measured implementation fits one."""

import functools
from dataclasses import dataclass
from pathlib import Path

from pydantic import with_config

from ..system.tables import Table, read_toml, validated


@with_config(Table.model_config)
@dataclass(frozen=True)
class Part:
    name: str
    title: str
    target: str
    flash_bytes: int
    ram_bytes: int
    vector_bytes: int
    max_mhz: float
    zero_wait_mhz: float
    volts: float
    milliamps: float
    current_mhz: float
    current_confirmed: bool


@dataclass(frozen=True)
class Fit:
    part: str
    fits: bool
    flash_needed: int
    ram_needed: int
    # With the same associated data. None if none fits, or if only the measured length is known.
    longest_message_bytes: int | None


@functools.cache
def parts() -> dict[str, Part]:
    """By name, in the order of `parts.toml`."""
    tables = read_toml(file := Path(__file__).with_name("parts.toml"))
    return {
        name: validated(Part, table | {"name": name}, f"{file}: {name}")
        for name, table in tables.items()
    }


def fit_parts(
    target: str, flash_bytes: int, ram_bytes: int, message_bytes: int, message_copies: int
) -> list[Fit]:
    """The sizes include start-up code and buffers. Each further message byte takes
    `message_copies` bytes of RAM; 0 says that RAM does not grow in so simple a way."""
    fits = []
    for part in (part for part in parts().values() if part.target == target):
        flash_needed = flash_bytes + part.vector_bytes
        has_flash, spare_ram = flash_needed <= part.flash_bytes, part.ram_bytes - ram_bytes
        longest = message_bytes + spare_ram // message_copies if message_copies else -1
        fits.append(
            Fit(
                part=part.name,
                fits=has_flash and spare_ram >= 0,
                flash_needed=flash_needed,
                ram_needed=ram_bytes,
                longest_message_bytes=longest if has_flash and longest >= 0 else None,
            )
        )
    return fits
