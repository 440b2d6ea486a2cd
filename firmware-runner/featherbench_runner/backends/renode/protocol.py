"""The messages of driver/. A request is a list of commands; all numbers are little-endian."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ...core import Core

_SELECT, _WRITE, _READ, _ENTER, _RUN = range(5)
_RUN_REPLY = struct.Struct("<IQ16II")

# One per instruction, taken before it runs. Bit 0 of `pc` says that an IT block skipped it.
# `rn` and `rm` are its base and index, or its two factors; elsewhere they mean nothing.
RECORD = np.dtype([("pc", "<u4"), ("sp", "<u4"), ("rn", "<u4"), ("rm", "<u4")])
Records = NDArray[np.void]


class Outcome(IntEnum):
    RETURNED = 0
    RUNNING = 1  # its limit of instructions was reached
    STALLED = 2  # WFI, WFE or a branch to itself
    EXCEPTION = 3
    LEFT_IMAGE = 4
    STACK_OVERFLOW = 5


@dataclass(frozen=True)
class Stop:
    """Where a run ended."""

    outcome: Outcome
    instructions: int
    registers: tuple[int, ...]  # r0 to r15
    records: Records  # none unless the chip is traced


def _words(*words: int) -> bytes:
    return struct.pack(f"<{len(words)}I", *words)


def _blob(data: bytes) -> bytes:
    return _words(len(data)) + data


def select(core: Core, flash: bytes, traced: bool) -> bytes:
    """Chooses the chip for the commands that follow, and loads its flash."""
    memories = _words(core.flash.start, len(core.flash), core.ram.start, len(core.ram))
    cpu = _blob(core.settings["renode_cpu"].encode())
    return _words(_SELECT) + cpu + _words(traced) + memories + _blob(flash)


def write(address: int, data: bytes) -> bytes:
    return _words(_WRITE, address) + _blob(data)


def read(address: int, length: int) -> bytes:
    """Answered with the bytes."""
    return _words(_READ, address, length)


def enter(registers: Sequence[int], stack_floor: int) -> bytes:
    """Sets up a call from r0 to r15. The driver supplies the link register."""
    return _words(_ENTER, stack_floor) + _blob(_words(*registers))


def run(instructions: int) -> bytes:
    """Answered with a `Stop`. Unless the call returned, the rest of the request is dropped."""
    return struct.pack("<IQ", _RUN, min(instructions, 1 << 63))


class Answers:
    """Takes a reply apart, in the order of the commands."""

    def __init__(self, reply: memoryview) -> None:
        self._rest = reply

    def _take(self, length: int) -> memoryview:
        taken, self._rest = self._rest[:length], self._rest[length:]
        return taken

    def data(self, length: int) -> bytes:
        return bytes(self._take(length))

    def stop(self) -> Stop:
        outcome, instructions, *registers, count = _RUN_REPLY.unpack(self._take(_RUN_REPLY.size))
        records = np.frombuffer(self._take(count * RECORD.itemsize), RECORD)
        return Stop(Outcome(outcome), instructions, tuple(registers), records)
