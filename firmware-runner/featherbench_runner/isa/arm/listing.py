"""An image's decoded instructions, laid out so that numpy can join them to a trace."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..metering import Records
from .decode import FIRST_WIDE_HALFWORD, Access, Base, Instruction, decode_at

Words = NDArray[np.uint32]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]


class Listing:
    def __init__(self, flash: bytes, start: int) -> None:
        self._flash, self._start = flash, start
        self._halfwords = np.frombuffer(flash, "<u2", len(flash) // 2)

    def at(self, pc: int) -> Instruction:
        return decode_at(self._flash, pc - self._start)

    def straddles_words(self, pcs: Words) -> Flags:
        """Which of these addresses hold a 32-bit instruction off a word boundary."""
        first = self._halfwords.take((pcs - np.uint32(self._start)) >> 1, mode="clip")
        straddles: Flags = (pcs & 3 == 2) & (first >= FIRST_WIDE_HALFWORD)
        return straddles

    def join(self, records: Records) -> "Executed":
        pcs = records["pc"] & ~np.uint32(1)
        slots = ((pcs - self._start) >> 1).astype(np.intp)
        ran = np.zeros(len(self._halfwords), np.bool_)
        ran[slots] = True
        distinct = [decode_at(self._flash, 2 * slot) for slot in np.flatnonzero(ran).tolist()]
        return Executed(records, pcs, distinct, (np.cumsum(ran) - 1)[slots])


@dataclass(frozen=True)
class Accesses:
    """The executed instructions that touched memory."""

    where: Indices  # into the trace
    address: Words
    length: Words
    misaligned: Flags


@dataclass(frozen=True)
class Executed:
    """A stretch of a trace. Every array has one entry per executed instruction."""

    records: Records
    pcs: Words
    distinct: list[Instruction]
    rows: Indices  # into `distinct`

    def instruction(self, index: int) -> Instruction:
        return self.distinct[int(self.rows[index])]

    def column(self, value: Callable[[Instruction], int], where: Indices | None = None) -> Words:
        """`value` is worked out once per address, however often the code there ran."""
        values = np.array([value(each) & 0xFFFFFFFF for each in self.distinct], np.uint32)
        return values[self.rows if where is None else self.rows[where]]

    def flags(self, test: Callable[[Instruction], bool]) -> Flags:
        return np.array([test(each) for each in self.distinct], np.bool_)[self.rows]

    def access_column(self, value: Callable[[Access], int], where: Indices) -> Words:
        return self.column(lambda each: value(each.access) if each.access else 0, where)

    @cached_property
    def performed(self) -> Flags:
        """False for what an IT block skipped."""
        performed: Flags = self.records["pc"] == self.pcs
        return performed

    @cached_property
    def accesses(self) -> Accesses:
        where = np.flatnonzero(self.flags(lambda each: each.access is not None) & self.performed)
        records, pc = self.records[where], self.pcs[where] + 4
        bases = {Base.RN: records["rn"], Base.SP: records["sp"], Base.PC: pc}
        bases[Base.ALIGNED_PC] = pc & ~np.uint32(3)
        base = self.access_column(lambda access: access.base.value, where)
        address = np.select([base == kind.value for kind in bases], list(bases.values()))
        address += self.access_column(lambda access: access.offset, where)
        address += self.access_column(lambda access: access.scale, where) * records["rm"]
        length = self.access_column(lambda access: access.length, where)
        return Accesses(where, address, length, address % np.minimum(length, 4) != 0)
