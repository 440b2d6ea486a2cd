"""Runs invocations on an image: lays out their buffers, calls, and inspects memory afterwards."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from types import TracebackType

from ..building.debug_info import debug_info
from ..building.image import Image
from ..isa.calls import Call, FaultKind, Watch
from ..system import launcher
from ..system.errors import CheckFailed, DoesNotFit
from ..targets.core import Core
from .device import Backend, Device, Fault, Read, Reply, Returned, Step, Write
from .invocation import LENGTH, OUTPUT, SOURCE, Invocation
from .registry import simulator_for

BASE_CYCLE_LIMIT, CYCLE_LIMIT_PER_BYTE = 100_000_000, 1_000_000
_ALIGNMENT = 8
_GUARD_BYTES, _LAST_GUARD_BYTES = 8, 32
_SMALLEST_STACK_BYTES = 48
_BATCH_CASES = 256
# harness/support/heap.c: where the heap starts, and how far it has reached.
_HEAP = "harness_heap"
# harness/support/abort.c
_GIVING_UP: dict[str, tuple[FaultKind, str]] = {
    "harness_abort": ("crash", "an assertion failed, or it called abort() or exit()"),
    "harness_out_of_memory": ("stack", "malloc() asked for more RAM than the core has left"),
}


@dataclass(frozen=True)
class Case:
    invocation: Invocation
    watch: Watch = Watch.OUTPUT
    offset: int = 0  # of inputs and output from an aligned address
    in_place: bool = False


@dataclass(frozen=True)
class Outcome:
    case: Case
    returns: tuple[Returned, ...]
    buffer: bytes  # the whole output buffer
    untouched: bool  # nothing was written to it
    length: int  # of the output, as the function reports it
    overrun_bytes: int  # how far past the output it wrote
    damage: str | None  # any other write that it should not have made
    heap_bytes: int
    other_outputs: tuple[tuple[str, bytes], ...] = ()

    @property
    def status(self) -> int:
        return self.returns[-1].value if self.case.invocation.calls[-1].has_status else 0

    @property
    def output(self) -> bytes:
        return self.buffer[: self.length]

    @property
    def cycles(self) -> int:
        return sum(returned.cycles for returned in self.returns)

    @property
    def setup_cycles(self) -> int:
        pairs = zip(self.case.invocation.calls, self.returns, strict=True)
        return sum(returned.cycles for call, returned in pairs if call.is_setup)

    @property
    def stack_bytes(self) -> int:
        return max(returned.stack_bytes for returned in self.returns)


class Crashed(CheckFailed):
    """A `Fault`, with its place in the source and the case that raised it."""

    def __init__(self, fault: Fault, case_index: int, image: Image) -> None:
        debug = debug_info(image.elf)
        place = None if fault.pc is None else debug.describe(fault.pc)
        function = None if fault.pc is None else debug.function_at(fault.pc)
        known = _GIVING_UP.get(function or "")
        self.kind, cause = known or (fault.kind, str(fault))
        super().__init__(f"{cause} at {place}" if place and not known else cause)
        self.case_index = case_index


class _Layout:
    """The buffers of one case, parted by guard bytes that must stay as they are."""

    def __init__(self, case: Case, start: int) -> None:
        invocation = case.invocation
        shared = case.in_place or invocation.always_in_place
        self.start = _aligned(start)
        self.spans: dict[str, range] = {}
        end = self.start
        sizes = {name: len(data) for name, data in invocation.inputs.items()}
        sizes |= invocation.other_outputs
        sizes[OUTPUT] = max(invocation.output_bytes, sizes.pop(SOURCE, 0) if shared else 0)
        for name, size in (*invocation.scratch.items(), *sizes.items()):
            first = _aligned(end + _GUARD_BYTES) + (case.offset if name in sizes else 0)
            self.spans[name] = range(first, end := first + size)
        self.end = _aligned(end + _LAST_GUARD_BYTES)
        writable = (*invocation.scratch, *invocation.other_outputs, OUTPUT)
        self.writable = [self.spans[name] for name in writable]
        self.spans.setdefault(SOURCE, self.spans[OUTPUT])

        self.content = bytearray(hashlib.shake_128(b"guard").digest(self.end - self.start))
        for name, data in invocation.inputs.items():
            first = self.spans[name].start - self.start
            self.content[first : first + len(data)] = data

    def cut(self, memory: bytes | bytearray, name: str) -> bytes:
        span = self.spans[name]
        return bytes(memory[span.start - self.start : span.stop - self.start])

    def stray_writes(self, memory: bytes) -> list[int]:
        allowed = bytearray(self.content)
        for span in self.writable:
            part = slice(span.start - self.start, span.stop - self.start)
            allowed[part] = memory[part]
        if allowed == memory:
            return []
        return [self.start + i for i in range(len(memory)) if memory[i] != allowed[i]]

    def describe(self, address: int) -> str:
        name, span = min(
            self.spans.items(),
            key=lambda item: max(item[1].start - address, address - item[1].stop + 1),
        )
        if address in span:
            return f"changed byte {address - span.start} of its read-only {name}"
        return (
            f"wrote {'before the start' if address < span.start else 'past the end'} of the {name}"
        )


def _aligned(address: int) -> int:
    return -(-address // _ALIGNMENT) * _ALIGNMENT


class Rig:
    """An image on a device. After a crash the next run starts on a fresh device."""

    def __init__(
        self,
        core: Core,
        image: Image,
        max_cycles: int | None = None,
        backend: Backend | None = None,
    ) -> None:
        self.core, self.image = core, image
        self.backend = backend or simulator_for(core)
        self._max_cycles = max_cycles
        self._device: Device | None = None
        heap = image.symbols.get(_HEAP)
        self._heap = heap if heap is not None and heap in core.ram else None

    def __enter__(self) -> "Rig":
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()

    def close(self) -> None:
        if self._device:
            self._device.close()
            self._device = None

    def buffer_bytes(self, case: Case) -> int:
        """With guard bytes and alignment."""
        return _Layout(case, self.image.free_ram.start).end - self.image.free_ram.start

    def run(self, cases: Sequence[Case]) -> list[Outcome]:
        """One outcome for each case, in turn. Raises `Crashed`, or `DoesNotFit` for the buffers."""
        outcomes: list[Outcome] = []
        for first in range(0, len(cases), _BATCH_CASES):
            launcher.checkpoint()
            outcomes += self._run_batch(cases[first : first + _BATCH_CASES], first)
        return outcomes

    def _run_batch(self, cases: Sequence[Case], first_index: int) -> list[Outcome]:
        layouts = [_Layout(case, self.image.free_ram.start) for case in cases]
        steps = [] if self._device else self._start_up()
        starts = []
        for case, layout in zip(cases, layouts, strict=True):
            starts.append(len(steps))
            steps += self._steps(case, layout)
        self._device = self._device or self.backend.open_device(self.core, self.image)
        try:
            replies = self._device.run(steps)
        except Fault as fault:
            self.close()
            index = max(sum(start <= fault.step for start in starts) - 1, 0)
            raise Crashed(fault, first_index + index, self.image) from fault
        except BaseException:
            self.close()
            raise
        ends = [*starts[1:], len(steps)]
        return [
            self._inspect(case, layout, replies[start:end], first_index + index)
            for index, (case, layout, start, end) in enumerate(
                zip(cases, layouts, starts, ends, strict=True)
            )
        ]

    def _start_up(self) -> list[Step]:
        entry = self.image.symbols.get("harness_start")
        floor = self.image.free_ram.start
        return [] if entry is None else [Call(entry, (), BASE_CYCLE_LIMIT, floor)]

    def _steps(self, case: Case, layout: _Layout) -> list[Step]:
        needed = layout.end + _SMALLEST_STACK_BYTES - self.core.ram.start
        if needed > len(self.core.ram):
            raise DoesNotFit(
                f"With its buffers this needs over {needed:,} bytes of RAM; "
                f"the {self.core.title} has {len(self.core.ram):,}."
            )
        input_bytes = sum(map(len, case.invocation.inputs.values()))
        limit = self._max_cycles or BASE_CYCLE_LIMIT + CYCLE_LIMIT_PER_BYTE * input_bytes
        steps: list[Step] = [Write(layout.start, bytes(layout.content))]
        width = self.core.pointer_bytes
        if self._heap is not None:
            steps.append(Write(self._heap, layout.end.to_bytes(width, "little") * 3))
        for call in case.invocation.calls:
            arguments = tuple(
                layout.spans[argument].start if isinstance(argument, str) else argument
                for argument in call.arguments
            )
            entry = self.image.symbols[call.entry]
            steps.append(Call(entry, arguments, limit, layout.end, case.watch))
        steps.append(Read(layout.start, layout.end - layout.start))
        if self._heap is not None:
            steps.append(Read(self._heap + 2 * width, width))
        return steps

    def _inspect(
        self, case: Case, layout: _Layout, replies: Sequence[Reply], index: int
    ) -> Outcome:
        memory, *heap = [reply for reply in replies if isinstance(reply, bytes)]
        returns = tuple(reply for reply in replies if isinstance(reply, Returned))
        heap_end = int.from_bytes(heap[0], "little") if heap else layout.end
        stack = max(returned.stack_bytes + returned.argument_bytes for returned in returns)
        if heap and heap_end + stack > self.core.ram.stop:
            self.close()
            raise Crashed(
                Fault("stack", "the heap and the stack outgrew RAM", 0), index, self.image
            )

        buffer = layout.cut(memory, OUTPUT)
        length = case.invocation.output_bytes
        if LENGTH in case.invocation.scratch:
            length = int.from_bytes(layout.cut(memory, LENGTH), "little")
        strays = layout.stray_writes(memory)
        output_end = layout.spans[OUTPUT].stop
        return Outcome(
            case=case,
            returns=returns,
            buffer=buffer,
            untouched=buffer == layout.cut(layout.content, OUTPUT),
            length=length,
            overrun_bytes=max(strays[-1] + 1 - output_end, 0) if strays else 0,
            damage=layout.describe(strays[0]) if strays and strays[0] < output_end else None,
            heap_bytes=heap_end - layout.end,
            other_outputs=tuple(
                (name, layout.cut(memory, name)) for name in case.invocation.other_outputs
            ),
        )
