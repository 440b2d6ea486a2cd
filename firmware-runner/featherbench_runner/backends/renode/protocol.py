"""The messages of driver/. A request is a list of commands; all numbers are little-endian."""

import struct
from collections.abc import Sequence

import numpy as np

from ...isa.metering import RECORD, Ending, Stop
from ...targets.core import Core

_SELECT, _WRITE, _READ, _ENTER, _RUN = range(5)
_RUN_REPLY = struct.Struct("<IQIIII")


def _words(*words: int) -> bytes:
    return struct.pack(f"<{len(words)}I", *words)


def _blob(data: bytes) -> bytes:
    return _words(len(data)) + data


def select(core: Core, flash: bytes, traced: bool) -> bytes:
    """Chooses the chip for the commands that follow, and loads its flash."""
    memories = _words(core.flash.start, len(core.flash), core.ram.start, len(core.ram))
    cpu = _blob(core.isa.encode()) + _blob(core.simulator.model.encode())
    return _words(_SELECT) + cpu + _words(traced) + memories + _blob(flash)


def write(address: int, data: bytes) -> bytes:
    return _words(_WRITE, address) + _blob(data)


def read(address: int, length: int) -> bytes:
    """Answered with the bytes."""
    return _words(_READ, address, length)


def enter(registers: Sequence[int], stack_floor: int) -> bytes:
    """Sets up a call from the registers. The driver supplies the return address."""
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
        ending, instructions, pc, sp, words, count = _RUN_REPLY.unpack(self._take(_RUN_REPLY.size))
        registers = struct.unpack(f"<{words}I", self._take(4 * words))
        records = np.frombuffer(self._take(count * RECORD.itemsize), RECORD)
        return Stop(Ending(ending), instructions, pc, sp, registers, records)
