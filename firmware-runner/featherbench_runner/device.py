"""The contract between the runner and a backend.

A backend is a module of `backends/` with two functions:

    def open_device(core: Core, image: Image) -> Device
    def versions(core: Core) -> Versions

A device takes steps in batches, because one exchange with a simulator can cost more than a call.
Its RAM persists between batches, and any number of devices can be open at once.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from .errors import CheckFailed


@dataclass(frozen=True)
class Image:
    """A linked program. Only its flash is loaded; the runner then calls `harness_start`."""

    elf: Path
    flash: bytes  # from the core's first flash address, initialisers included
    symbols: Mapping[
        str, int
    ]  # as a function or data pointer's target: no Thumb bit, no AVR offset
    flash_bytes: int  # without start-up code
    startup_bytes: int
    static_bytes: int
    free_ram: range  # from the end of static data to the top of the stack
    untrusted: bool  # an upload: whatever runs it must be confined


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
class Write:
    address: int
    data: bytes


@dataclass(frozen=True)
class Read:
    address: int
    length: int


@dataclass(frozen=True)
class Call:
    """Calls a C function by the core's own convention, on an empty stack at the top of RAM."""

    entry: int
    arguments: tuple[int | Wide, ...]
    max_cycles: int
    stack_floor: int  # the lowest address that the stack may use
    watch: Watch = Watch.OUTPUT


Step = Write | Read | Call


@dataclass(frozen=True)
class Trace:
    """One entry per executed instruction."""

    pcs: NDArray[np.uint32]  # byte addresses
    cycles: NDArray[np.uint32]
    addresses: NDArray[np.uint32]  # differs whenever the data addresses used differ; 0 for none


@dataclass(frozen=True)
class Returned:
    value: int  # as a signed C int
    clobbered: tuple[str, ...]  # callee-saved registers, and the stack pointer, that changed
    cycles: int = 0  # first instruction to the end of the return
    stack_bytes: int = 0  # with the return address where it is pushed, without stacked arguments
    argument_bytes: int = 0  # what the caller put on the stack
    trace: Trace | None = None
    warnings: tuple[str, ...] = ()  # what a reader of `cycles` must know


Reply = None | bytes | Returned  # to a Write, a Read and a Call

FaultKind = Literal[
    "cycle-limit", "stack", "jump", "instruction", "unaligned", "unmapped", "flash-write", "crash"
]


class Fault(CheckFailed):
    """A call did not return. The device is of no further use; the next one opens normally."""

    def __init__(self, kind: FaultKind, cause: str, step: int, pc: int | None = None) -> None:
        super().__init__(cause)
        self.kind = kind
        self.step = step  # its index in the batch
        self.pc = pc  # the instruction to blame, which the runner turns into a source line


class Device(Protocol):
    def run(self, steps: Sequence[Step]) -> list[Reply]:
        """One reply per step, or a `Fault`."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class Versions:
    """Known without starting a simulator. Raise `model` whenever a cycle count could change."""

    simulator: str
    model: str
