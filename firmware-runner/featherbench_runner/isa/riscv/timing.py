"""The `[timing]` table of a core's file. docs/explanations/risc-v.md explains each rule."""

from pydantic import Field

from ...system.tables import Table, validated
from ...targets.core import Core


class Timing(Table):
    """Cycles with memory that never waits, ordered as `struct timing` in interpreter/rv32.h."""

    load: int = Field(ge=1, le=16)
    store: int = Field(ge=1, le=16)
    load_use_extra: int = Field(0, ge=0, le=16)
    split_access_extra: int = Field(0, ge=0, le=16)
    jump: int = Field(ge=1, le=16)
    taken_branch: int = Field(ge=1, le=16)
    has_predictor: bool = False
    multiply: int = Field(ge=1, le=128)
    multiply_high: int = Field(ge=1, le=128)
    divide: int = Field(ge=1, le=128)
    divide_by_zero: int = Field(0, ge=0, le=128)  # 0: as long as any other
    negative_dividend_extra: int = Field(0, ge=0, le=16)
    buffer_bytes: int = Field(ge=6, le=64, multiple_of=2)

    @staticmethod
    def of(core: Core) -> "Timing":
        table = dict(core.timing)
        for option in core.options:
            table |= core.option_timing[option]
        return validated(Timing, table, f"{core.file}: timing")
