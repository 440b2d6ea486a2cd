"""One end of a handshake on a device: the functions of `endpoint.h`, called from Python."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Literal

from ..backends.device import Ability, Fault, Read, Returned, Step, Write
from ..backends.layout import aligned
from ..backends.registry import simulator_for
from ..backends.rig import Crashed
from ..backends.started import BASE_CYCLE_LIMIT, Started
from ..building.build import build
from ..building.program import Program
from ..building.toolchain import Toolchain
from ..flash.model import FlashModel, Timing
from ..isa.calls import Call, Trace, Watch
from ..system import launcher
from ..system.errors import CheckFailed, DoesNotFit
from .public_key_work import PublicKeyMeter
from .result import ROLES, Role

Status = Literal["running", "established", "failed"]
MOST_FRAME_BYTES, RANDOM_BYTES = 256, 64
FRAME_BUFFER_BYTES = 2 * MOST_FRAME_BYTES  # one to receive into, and one to send from
ENTRIES = tuple(
    f"endpoint_{name}"
    for name in (
        *("bytes", "start", "receive", "timeout", "next_frame", "patience", "status", "reason"),
        *("traffic_key", "protect", "open"),
    )
)
REASONS = {
    -1: "it is malformed",
    -2: "it is not what was due",
    -3: "it is a repeat or a replay",
    -4: "its MIC or tag is wrong",
    -5: "no try was answered",
    -6: "its configuration is wrong",
    -7: "no key is installed",
    -8: "no counter value is left",
    -9: "the other end refused",
    -10: "it is too long",
}
WRONG_MIC, UNANSWERED = -4, -5
_STATUSES: tuple[Status, ...] = ("running", "established", "failed")
_GUARD = hashlib.shake_128(b"guard").digest(8)
_MOST_FLIGHT_FRAMES = 16
_SMALLEST_STACK_BYTES = 128


@dataclass(frozen=True)
class Reaction:
    """To a start, a frame or a time-out. The cycles include handing out the frames."""

    verdict: int  # 0, or a key of REASONS
    frames: tuple[bytes, ...]
    status: Status
    reason: int
    patience: int
    cycles: int = field(compare=False)
    public_key_cycles: int | None = field(default=None, compare=False)
    stall_cycles: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Output:
    verdict: int
    data: bytes
    cycles: int = field(compare=False)


class DeviceEnd:
    """`start` may be called again, for another handshake, which begins as after a reset."""

    def __init__(
        self,
        toolchain: Toolchain,
        program: Program,
        entries: Sequence[str] = (),
        public_key_entries: Sequence[str] = (),
        cycle_limit: int = BASE_CYCLE_LIMIT,
        title: str = "A handshake",
    ) -> None:
        """The cycles within `public_key_entries` are counted apart, where there is a trace."""
        self.core, self.program, self._cycle_limit = toolchain.core, program, cycle_limit
        self.image = build(program, toolchain, (*ENTRIES, *entries))
        flash_bytes = self.image.flash_bytes + self.image.startup_bytes
        self.core.require_room(f"{title} on {program.name}", flash_bytes, self.image.static_bytes)
        self._empty_caches()
        self._stalls: list[int] = []  # of each call of the batch under way
        self.stack_bytes = 0  # the deepest so far, with any heap
        self.warnings: dict[str, None] = {}
        self._floor = self.image.free_ram.start
        self._top = self.image.free_ram.stop  # of the stack
        self._guards: list[int] = []
        self.backend = simulator_for(self.core)
        apart = [self.image.symbols[name] for name in public_key_entries]
        self._meter = PublicKeyMeter(apart) if apart and self.backend.can(Ability.TRACE) else None
        self._public_key_cycles = 0
        try:
            self._device = Started(self.core, self.image, self.backend, range(0))
        except Fault as fault:
            raise self._failure(fault) from fault
        try:
            self._lay_out()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> "DeviceEnd":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._device.close()

    def _lay_out(self) -> None:
        self.state_bytes = self._run([self._call("bytes")])[0][0].value
        sizes = (self.state_bytes, MOST_FRAME_BYTES, MOST_FRAME_BYTES, MOST_FRAME_BYTES)
        total = sum(aligned(size + len(_GUARD)) for size in sizes)
        # A heap has the bottom of RAM, so the buffers then lie above the stack.
        if self._device.heap_read:
            first = self._top = self._top - total
        else:
            first = aligned(self._floor)
            self._floor = first + total
        starts = list(
            accumulate((aligned(size + len(_GUARD)) for size in sizes[:-1]), initial=first)
        )
        guards = [start + size for start, size in zip(starts, sizes, strict=True)]
        self._state, self._input, self._extra, self._output = starts
        needed = len(self.core.ram) + _SMALLEST_STACK_BYTES - (self._top - self._floor)
        if needed > len(self.core.ram):
            raise DoesNotFit(
                f"With its frame buffers this end needs over {needed:,} bytes of RAM; "
                f"the {self.core.title} has {self.core.ram_bytes:,}."
            )
        self._run([Write(address, _GUARD) for address in guards])
        self._guards = guards

    def _call(self, name: str, *arguments: int) -> Call:
        entry = self.image.symbols[f"endpoint_{name}"]
        call = Call(entry, arguments, self._cycle_limit, self._floor, Watch.STRICT, self._top)
        is_traced = self._flash or self._meter
        return replace(call, watch=Watch.TRACE, on_trace=self._follow) if is_traced else call

    def _empty_caches(self) -> None:
        timing = Timing.of(self.core)
        self._flash = timing and FlashModel(timing)

    def _follow(self, trace: Trace) -> None:
        """Each call finds the caches as the one before has left them."""
        cycles = trace.cycles
        if self._flash:
            assert trace.steps
            stalls = self._flash.run(trace.steps(), trace.starts_call)
            self._stalls += [0] * trace.starts_call
            self._stalls[-1] += int(stalls.sum())
            cycles = cycles + stalls
        if self._meter:
            self._public_key_cycles += self._meter.count(trace.pcs, cycles)

    def _failure(self, fault: Fault) -> Exception:
        kind = DoesNotFit if fault.kind == "stack" else CheckFailed
        return kind(f"{self.program.name} on {self.core.name}: {Crashed(fault, 0, self.image)}")

    def _run(self, steps: list[Step]) -> tuple[list[Returned], list[bytes]]:
        launcher.checkpoint()
        steps = [*steps, *filter(None, [self._device.heap_read])]
        self._stalls.clear()
        try:
            replies = self._device.run([*steps, *(Read(at, len(_GUARD)) for at in self._guards)])
        except Fault as fault:
            raise self._failure(fault) from fault
        if self._meter and self._meter.is_inside:
            raise CheckFailed(
                f"The trace of {self.program.name} shows no end of a public-key call."
            )
        returns = [reply for reply in replies if isinstance(reply, Returned)]
        for index, stalls in enumerate(self._stalls):
            returns[index] = replace(returns[index], cycles=returns[index].cycles + stalls)
        reads = [reply for reply in replies if isinstance(reply, bytes)]
        if {reads.pop() for _ in self._guards} - {_GUARD}:
            raise CheckFailed(f"{self.program.name} wrote past the end of its state or a buffer.")
        heap = self._device.heap_use(reads.pop())[1] if self._device.heap_read else 0
        for returned in returns:
            if returned.clobbered:
                raise CheckFailed(f"{self.program.name} changed {', '.join(returned.clobbered)}.")
            depth = returned.stack_bytes + returned.argument_bytes + heap
            self.stack_bytes = max(self.stack_bytes, depth)
            self.warnings |= dict.fromkeys(returned.warnings)
        return returns, reads

    def _react(self, steps: list[Step]) -> Reaction:
        fetch: list[Step] = [
            self._call("next_frame", self._state, self._output),
            Read(self._output, MOST_FRAME_BYTES),
        ]
        self._public_key_cycles = 0
        (event, given), [buffer] = self._run([*steps, *fetch])
        frames, cycles, stalls = [], event.cycles + given.cycles, sum(self._stalls)
        while given.value > 0:
            frames.append(buffer[: given.value])
            if len(frames) > _MOST_FLIGHT_FRAMES:
                raise CheckFailed(f"{self.program.name} gives frames without end.")
            [given], [buffer] = self._run(fetch)
            cycles, stalls = cycles + given.cycles, stalls + sum(self._stalls)
        asked = ("status", "reason", "patience")
        answers, _ = self._run([self._call(name, self._state) for name in asked])
        status, reason, patience = (answer.value for answer in answers)
        public_key_cycles = self._public_key_cycles if self._meter else None
        return Reaction(
            event.value,
            tuple(frames),
            _STATUSES[status],
            reason,
            patience,
            cycles,
            public_key_cycles,
            stalls,
        )

    def _given(self, data: bytes, extra: bytes = b"") -> list[Step]:
        assert max(len(data), len(extra)) <= MOST_FRAME_BYTES
        return [Write(at, each) for at, each in ((self._input, data), (self._extra, extra)) if each]

    def start(self, role: Role, configuration: bytes, random: bytes) -> Reaction:
        arguments = (self._state, ROLES.index(role), self._input, len(configuration), self._extra)
        self._empty_caches()
        given = [self._device.kept_ram, *self._given(configuration, random)]
        return self._react([*given, self._call("start", *arguments)])

    def receive(self, frame: bytes, random: bytes) -> Reaction:
        call = self._call("receive", self._state, self._input, len(frame), self._extra)
        return self._react([*self._given(frame, random), call])

    def timeout(self) -> Reaction:
        return self._react([self._call("timeout", self._state)])

    def _produce(self, given: list[Step], name: str, *arguments: int) -> Output:
        call = self._call(name, self._state, self._output, *arguments)
        [returned], [buffer] = self._run([*given, call, Read(self._output, MOST_FRAME_BYTES)])
        return Output(min(returned.value, 0), buffer[: max(returned.value, 0)], returned.cycles)

    def traffic_key(self) -> Output:
        return self._produce([], "traffic_key")

    def protect(self, message: bytes, ad: bytes = b"") -> Output:
        arguments = (self._input, len(message), self._extra, len(ad))
        return self._produce(self._given(message, ad), "protect", *arguments)

    def open(self, record: bytes, ad_bytes: int = 0) -> Output:
        return self._produce(self._given(record), "open", self._input, len(record), ad_bytes)
