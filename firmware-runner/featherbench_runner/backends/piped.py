"""Devices that are a native program of `drivers/`, spoken to over a pipe."""

import contextlib
import struct
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .. import launcher
from ..cache import cached_file
from ..core import Core
from ..device import Call, Fault, FaultKind, Image, Read, Reply, Returned, Step, Trace, Watch, Write
from ..errors import ToolMissing
from ..paths import PACKAGE
from ..program import digest_of
from ..sandbox import Sandbox
from ..sources import write_files

REGISTER_SLOTS = 32
_CALL = struct.Struct(f"<{REGISTER_SLOTS}Q2Q8I")  # struct call of drivers/machine.h
_SLOWEST_CYCLES_PER_SECOND = 2e6

FAULTS: tuple[tuple[FaultKind, str], ...] = (
    ("cycle-limit", "ran past the limit of {limit:,} cycles (--max-cycles sets another)"),
    ("stack", "the stack ran into static data or the buffers"),
    ("jump", "jumped outside the program, to {address:#x}"),
    ("instruction", "an instruction that this core does not have"),
    ("unaligned", "unaligned word access to {address:#x}"),
    ("unmapped", "access to the unmapped address {address:#x}"),
    ("flash-write", "write to flash"),
    ("crash", "the program crashed"),
)


@dataclass(frozen=True)
class Convention:
    """A core's C calling convention."""

    # Puts the arguments into the registers and returns those that go on the stack.
    place: Callable[[Call, list[int]], bytes]
    result: Callable[[Sequence[int]], int]
    saved: Mapping[int, str]
    register_mask: int
    warnings: tuple[str, ...] = ()


def driver_program(core: Core) -> Path:
    machine, *libraries = core.settings["driver"]
    names = ("machine.h", "driver.c", machine)
    files = {name: (PACKAGE / "drivers" / name).read_bytes() for name in names}
    packages = core.settings["simulator_packages"]

    def make() -> bytes:
        compiler = launcher.require("gcc", packages)
        with launcher.scratch_folder() as folder:
            write_files(folder, files)
            command = [compiler, "-O2", "-o", "driver", "driver.c", machine, *libraries]
            if (finished := launcher.run(command, folder)).status:
                raise ToolMissing(
                    f"The simulator of {core.name} does not build. Run `npm run setup`, or "
                    f"`sudo apt-get install {' '.join(packages)}`.\n{finished.output[-600:]}"
                )
            return (folder / "driver").read_bytes()

    return cached_file(("driver", digest_of(files), libraries), make)


class PipedDevice:
    def __init__(self, core: Core, image: Image, content: bytes, convention: Convention) -> None:
        driver = driver_program(core)
        self._top = core.ram.stop
        self._convention = convention
        self._received = bytearray()
        with contextlib.ExitStack() as stack:
            folder = stack.enter_context(launcher.scratch_folder())
            (folder / "image").write_bytes(content)
            self._process = launcher.Process(
                [
                    str(driver),
                    "./image",
                    *map(str, (core.ram.start, len(core.ram), core.flash.start)),
                ],
                folder,
                sandbox=Sandbox(visible=(driver,), processes=32) if image.untrusted else None,
                merge_errors=False,
            )
            stack.callback(self._process.kill)
            self._resources = stack.pop_all()

    def close(self) -> None:
        self._resources.close()

    def run(self, steps: Sequence[Step]) -> list[Reply]:
        batch = bytearray()
        entered: dict[int, tuple[list[int], int]] = {}
        for index, step in enumerate(steps):
            if isinstance(step, Write):
                batch += _memory_step(b"W", step.address, len(step.data)) + step.data
            elif isinstance(step, Read):
                batch += _memory_step(b"R", step.address, step.length)
            else:
                registers, stack_pointer = entered[index] = self._enter(step, batch)
                request = (step.max_cycles, 0, step.entry, stack_pointer, step.stack_floor)
                batch += b"C" + _CALL.pack(*registers, *request, step.watch, 0, 0, 0, 0)
        self._process.send(struct.pack("<I", len(batch)) + batch)

        replies: list[Reply] = []
        for index, step in enumerate(steps):
            if isinstance(step, Call):
                replies.append(self._leave(step, index, *entered[index]))
            else:
                replies.append(self._take(step.length, index) if isinstance(step, Read) else None)
        return replies

    def _enter(self, call: Call, batch: bytearray) -> tuple[list[int], int]:
        """Registers that carry no argument hold a pattern, so that a change to them shows."""
        mask = self._convention.register_mask
        registers = [(0xA3C5 + 0x1B37 * slot) & mask for slot in range(REGISTER_SLOTS)]
        stacked = self._convention.place(call, registers)
        stack_pointer = self._top - len(stacked)
        if stacked:
            batch += _memory_step(b"W", stack_pointer, len(stacked)) + stacked
        return registers, stack_pointer

    def _leave(self, call: Call, index: int, before: list[int], stack_before: int) -> Returned:
        seconds = 10 + call.max_cycles / _SLOWEST_CYCLES_PER_SECOND
        *after, _, cycles, _, stack_after, _, _, ending, pc, address, stack_bytes = _CALL.unpack(
            self._take(_CALL.size, index, seconds)
        )
        if ending:
            kind, cause = FAULTS[min(ending, len(FAULTS)) - 1]
            raise Fault(kind, cause.format(limit=call.max_cycles, address=address), index, pc)
        instructions = int.from_bytes(self._take(4, index), "little")
        columns = np.frombuffer(self._take(12 * instructions, index), np.uint32).reshape(-1, 3).T
        saved = self._convention.saved
        clobbered = [name for slot, name in saved.items() if after[slot] != before[slot]]
        return Returned(
            value=self._convention.result(after),
            clobbered=(*clobbered, *(["sp"] if stack_after != stack_before else [])),
            cycles=cycles,
            stack_bytes=stack_bytes,
            argument_bytes=self._top - stack_before,
            trace=Trace(*columns) if instructions and call.watch >= Watch.TRACE else None,
            warnings=self._convention.warnings,
        )

    def _take(self, length: int, index: int, seconds: float = 60) -> bytes:
        deadline = time.monotonic() + seconds
        while len(self._received) < length:
            try:
                chunk = self._process.receive(deadline)
            except launcher.TimedOut:
                raise Fault("cycle-limit", f"no answer within {seconds:.0f} s", index) from None
            if not chunk:
                raise Fault("crash", "the program ended instead of returning", index)
            self._received += chunk
        taken = bytes(self._received[:length])
        del self._received[:length]
        return taken


def _memory_step(kind: bytes, address: int, length: int) -> bytes:
    return kind + struct.pack("<II", address, length)


def signed(value: int, bits: int) -> int:
    return (value ^ 1 << bits - 1) - (1 << bits - 1)
