"""Adds up one traced call, a stretch of its trace at a time."""

import numpy as np

from ...targets.core import Core
from ..calls import Call, Trace, Watch
from ..metering import RECORD, Cause, Records, Stop
from .faults import explain_stop, first_refusal
from .listing import Words, listing_of
from .timing import Timing, Uncertainty, price


class ThumbMeter:
    def __init__(self, core: Core, flash: bytes, call: Call, entry_sp: int) -> None:
        self._core, self._listing, self._call = core, listing_of(flash, core.flash.start), call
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

        cycles = price(self._timing, self._listing, executed, stop.pc)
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

    def explain(self, stop: Stop) -> Cause:
        return explain_stop(self._call, stop, self._listing, self.last_pc)

    def trace(self) -> Trace | None:
        return Trace(*map(np.concatenate, zip(*self._kept, strict=True))) if self._kept else None

    def warnings(self) -> tuple[str, ...]:
        return self._uncertainty.warnings(self.cycles)
