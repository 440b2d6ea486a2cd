"""A call of a C function, and what watching it can show, on any instruction set."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

import numpy as np
from numpy.typing import NDArray

FaultKind = Literal[
    "cycle-limit", "stack", "jump", "instruction", "unaligned", "unmapped", "flash-write", "crash"
]


@dataclass(frozen=True)
class Wide:
    """An `unsigned long long` argument. A plain int is a pointer or a `size_t`."""

    value: int


class Watch(IntEnum):
    """How closely a call is observed. A backend may always observe more than it is asked to."""

    OUTPUT = 0  # the return value and callee-saved registers
    TIME = 1  # also cycles and peak stack, and that the core has each instruction that ran
    STRICT = 2  # also every fault that the chip would raise on a memory access
    TRACE = 3  # also the whole trace


@dataclass(frozen=True)
class Call:
    """Calls a C function by the core's own convention, on an empty stack at the top of RAM."""

    entry: int
    arguments: tuple[int | Wide, ...]
    max_cycles: int
    stack_floor: int  # the lowest address that the stack may use
    watch: Watch = Watch.OUTPUT


@dataclass(frozen=True)
class Trace:
    """One entry per executed instruction."""

    pcs: NDArray[np.uint32]  # byte addresses
    cycles: NDArray[np.uint32]
    addresses: NDArray[np.uint32]  # differs whenever the data addresses used differ; 0 for none


@dataclass(frozen=True)
class Frame:
    """The registers and the stacked arguments on entry to a function."""

    registers: tuple[int, ...]
    stacked: bytes
    sp: int  # where `stacked` starts


@dataclass(frozen=True)
class Convention:
    """A C calling convention."""

    frame_for: Callable[[Call, int], Frame]  # given the top of the stack
    result: Callable[[Sequence[int]], int]  # the `int` that the registers return
    saved: Mapping[int, str]  # the callee-saved registers, by number

    def clobbered(self, frame: Frame, registers: Sequence[int], sp: int) -> tuple[str, ...]:
        """The names of what a function had to keep, and did not."""
        changed = [name for n, name in self.saved.items() if registers[n] != frame.registers[n]]
        return (*changed, *(["sp"] if sp != frame.sp else []))


def patterned_registers(count: int, mask: int) -> list[int]:
    """For registers that carry no argument, so that a change to them shows."""
    return [(0xA3C5 + 0x1B37 * number) & mask for number in range(count)]


def signed(value: int, bits: int) -> int:
    return (value ^ 1 << bits - 1) - (1 << bits - 1)
