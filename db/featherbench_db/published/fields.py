"""Duval and Leurent's "choice of field" table, one row for each core."""

from dataclasses import dataclass
from typing import Literal

from . import table

_COLUMN_OF_TARGET = {"cortex-m0plus": "m0plus", "cortex-m4": "m4"}


@dataclass(frozen=True)
class PublishedField:
    """None where the slides leave a cell empty."""

    field: str
    variant: str
    target: str
    memory_bytes: int | None
    cycles_per_byte: float
    table_cycles: int | None
    accuracy: Literal["published"]


def published_fields() -> list[PublishedField]:
    return [
        PublishedField(
            field=row["field"],
            variant=row["variant"],
            target=target,
            memory_bytes=_whole_number(row["memory_bytes"]),
            cycles_per_byte=float(row[f"{column}_cycles_per_byte"]),
            table_cycles=_whole_number(row[f"{column}_table_cycles"]),
            accuracy="published",
        )
        for target, column in _COLUMN_OF_TARGET.items()
        for row in table("duval-leurent-field-multiplication")
        if row[f"{column}_cycles_per_byte"]
    ]


def _whole_number(cell: str) -> int | None:
    return int(cell) if cell else None
