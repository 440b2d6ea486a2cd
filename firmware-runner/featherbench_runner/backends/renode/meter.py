"""Adds up one traced call, a stretch of its trace at a time."""

import numpy as np

from ...core import Core
from ...device import Call, Trace, Watch
from .convention import PC
from .faults import Cause, first_refusal
from .listing import Listing, Words
from .protocol import RECORD, Records, Stop
from .timing import Timing, Uncertainty, price


class Meter:
    def __init__(self, core: Core, listing: Listing, call: Call, entry_sp: int) -> None:
        self._core, self._listing, self._call = core, listing, call
        self._timing = Timing.of(core)
        self._uncertainty = Uncertainty(self._timing)
        self._previous: Records = np.empty(0, RECORD)  # a price may depend on the one before
        self._kept: list[tuple[Words, Words, Words]] = []
        self.instructions = 0
        self.cycles = 0
        self.lowest_sp = entry_sp

    @property
    def last_pc(self) -> int | None:
        return int(self._previous["pc"][0]) & ~1 if len(self._previous) else None

    def add(self, stop: Stop) -> Cause | None:
        """Takes the next stretch, unless the chip would have faulted in it."""
        if not len(stop.records):
            return None
        first = len(self._previous)
        executed = self._listing.join(np.concatenate([self._previous, stop.records]))
        if refusal := first_refusal(self._core, self._call, executed):
            return refusal

        cycles = price(self._timing, self._listing, executed, stop.registers[PC])
        self._uncertainty.add(executed, cycles, first)
        self._previous = stop.records[-1:]
        self.instructions += len(stop.records)
        self.cycles += int(cycles[first:].sum())
        self.lowest_sp = min(self.lowest_sp, int(stop.records["sp"].min()))
        if self._call.watch >= Watch.TRACE:
            addresses = np.zeros_like(executed.pcs)
            addresses[executed.accesses.where] = executed.accesses.address
            self._kept.append((executed.pcs[first:], cycles[first:], addresses[first:]))
        return None

    def trace(self) -> Trace | None:
        return Trace(*map(np.concatenate, zip(*self._kept, strict=True))) if self._kept else None

    def warnings(self) -> tuple[str, ...]:
        return self._uncertainty.warnings(self.cycles)
