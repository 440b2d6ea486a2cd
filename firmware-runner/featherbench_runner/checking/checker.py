"""The checks that an image must pass on its target before it is timed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from ..backends.device import Ability
from ..backends.invocation import OUTPUT, SOURCE
from ..backends.rig import Case, Crashed, Outcome, Rig
from ..building.program import Program
from ..isa.calls import FaultKind, Watch
from ..kinds import directions, kind_with
from ..kinds.common.operation import Operation
from ..kinds.common.vector import Vector
from ..system.errors import DoesNotFit

_PROGRESS_RECORDS = 128
_LONGEST_PROBE_BYTES = 65
_SHOWN_BYTES = 24
_IN_PLACE = "use in place"


@dataclass
class Verdict:
    passed: int = 0  # records
    failed: int = 0
    skipped: int = 0  # records that outgrow the core's RAM, or have another scheme's sizes
    checks: list[str] = field(default_factory=list)  # what held
    failures: list[str] = field(default_factory=list)  # these bar a figure
    warnings: list[str] = field(default_factory=list)  # these fail only `verify`
    wrong_output: bool = False
    crash: FaultKind | None = None
    stack_bytes: int = 0  # the deepest seen, with stacked arguments


@dataclass(frozen=True)
class Trial:
    operation: Operation
    vector: Vector
    watch: Watch = Watch.OUTPUT
    offset: int = 0
    in_place: bool = False
    note: str = ""

    def __str__(self) -> str:
        vector = self.vector
        record = f"record {vector.count}, " if vector.count or vector.line else ""
        record += f"line {vector.line}, " if vector.line else ""
        ad = f", {len(vector.ad)} of associated data" if self.operation.takes_ad else ""
        note = f", {self.note}" if self.note else ""
        return f"{self.operation.name} ({record}{len(vector.message)} bytes{ad}{note})"


class Checker:
    def __init__(
        self, program: Program, rig: Rig, operation: Operation, verdict: Verdict | None = None
    ) -> None:
        self.verdict = verdict or Verdict()
        self._program, self._rig = program, rig
        self.forward, self.backward = directions(program.interface, program.sizes, operation.name)

    @property
    def works_in_place(self) -> bool:
        return _IN_PLACE in self.verdict.checks

    def case(self, trial: Trial) -> Case:
        invocation = trial.operation.invoke(trial.vector, self._program.sizes)
        return Case(invocation, trial.watch, trial.offset, trial.in_place)

    def trials(self, vector: Vector, watch: Watch = Watch.OUTPUT) -> list[Trial]:
        """Both directions, or for a forged record only the checking one."""
        operations = (self.forward if vector.valid else None, self.backward)
        return [Trial(operation, vector, watch) for operation in operations if operation]

    def check_records(
        self, vectors: Sequence[Vector], advance: Callable[[int], None] = lambda count: None
    ) -> None:
        verdict = self.verdict
        fitting = [vector for vector in vectors if self._fits(vector)]
        if not fitting:
            self._rig.run([self.case(trial) for trial in self.trials(vectors[0])])
        verdict.skipped += len(vectors) - len(fitting)
        for first in range(0, len(fitting), _PROGRESS_RECORDS):
            chunk = fitting[first : first + _PROGRESS_RECORDS]
            trials = [trial for vector in chunk for trial in self.trials(vector)]
            try:
                problems = self._problems(trials)
            except Crashed as crash:
                verdict.failures.append(f"{trials[crash.case_index]}: {crash}")
                verdict.failed, verdict.crash = verdict.failed + len(fitting) - first, crash.kind
                return
            wrong = {id(trial.vector) for trial, _ in problems}
            if problems and not verdict.failed:
                verdict.failures.append("{}: {}".format(*problems[0]))
            verdict.failed += len(wrong)
            verdict.passed += len(chunk) - len(wrong)
            advance(len(chunk))
        if not verdict.failed:
            both = " in both directions" if self.backward else ""
            verdict.checks.append(f"{len(fitting):,} known answers{both}")

    def check_conduct(self, vectors: Sequence[Vector]) -> None:
        """What vector files never try. `vectors` have passed `check_records`."""
        usable = [vector for vector in vectors if vector.valid and self._fits(vector)]
        if not usable:
            return
        short = [vector for vector in usable if len(vector.message) <= _LONGEST_PROBE_BYTES]
        # A whole block and a partial one reach the most paths.
        probe = max(
            short or [min(usable, key=lambda vector: len(vector.message))],
            key=lambda vector: (len(vector.message) % 8 > 0, len(vector.message), len(vector.ad)),
        )
        verdict = self.verdict
        if self.backward:
            program = self._program
            made = kind_with(program.interface).forgeries(probe, program.sizes, program.untrusted)
            forgeries = [Trial(self.backward, forgery, note=note) for note, forgery in made]
            self._require(forgeries, "forged inputs are refused", verdict.failures)
        strict = self.trials(probe, Watch.STRICT)
        if self._rig.backend.can(Ability.WATCH_MEMORY):
            self._require(strict, "no access that the chip would fault on", verdict.failures)
        if verdict.failures:
            return
        verdict.checks.append("nothing is written outside the output, and inputs are unchanged")
        if self._rig.backend.can(Ability.WATCH_REGISTERS):
            verdict.checks.append("callee-saved registers survive")

        # Tuned code promises both of these; for an upload they are a caveat.
        findings = verdict.warnings if self._program.untrusted else verdict.failures
        moved = [
            replace(trial, offset=offset, note=f"buffers at offset {offset}")
            for offset in (1, 2, 3)
            for trial in strict
        ]
        if not any("unaligned" in warning for warning in verdict.warnings):
            self._require(moved, "buffers at offsets 0 to 3", findings)
        if self._program.in_place:
            shared = [
                replace(trial, in_place=True, note="in place")
                for trial in self.trials(probe)
                if SOURCE in self.case(trial).invocation.inputs
            ]
            self._require(shared, _IN_PLACE, findings)

    def _fits(self, vector: Vector) -> bool:
        if len(vector.message) + len(vector.ad) <= 2 * _LONGEST_PROBE_BYTES:
            return True
        buffers = max(self._rig.buffer_bytes(self.case(trial)) for trial in self.trials(vector))
        return buffers + max(self.verdict.stack_bytes, 256) <= len(self._rig.image.free_ram)

    def _require(self, trials: Sequence[Trial], name: str, findings: list[str]) -> None:
        try:
            problems = self._problems(trials)
        except Crashed as crash:
            problems = [(trials[crash.case_index], str(crash))]
            if crash.kind == "unaligned" and self._program.untrusted:
                findings = self.verdict.warnings
        except DoesNotFit as error:
            problems = [(trials[0], str(error))]
        if problems:
            findings.append("{}: {}".format(*problems[0]))
        elif trials:
            self.verdict.checks.append(name)

    def _problems(self, trials: Sequence[Trial]) -> list[tuple[Trial, str]]:
        outcomes = self._rig.run([self.case(trial) for trial in trials])
        judged = [
            (trial, self.judge(trial, outcome))
            for trial, outcome in zip(trials, outcomes, strict=True)
        ]
        return [(trial, problem) for trial, problem in judged if problem]

    def judge(self, trial: Trial, outcome: Outcome) -> str | None:
        """What is wrong with an outcome, if anything."""
        stack = max(call.stack_bytes + call.argument_bytes for call in outcome.returns)
        self.verdict.stack_bytes = max(self.verdict.stack_bytes, stack + outcome.heap_bytes)
        if clobbered := [name for returned in outcome.returns for name in returned.clobbered]:
            return f"broke the calling convention: {', '.join(clobbered)} changed"
        if outcome.damage:
            return outcome.damage
        if outcome.overrun_bytes and not self._may_spill(trial, outcome):
            return f"wrote {outcome.overrun_bytes} byte(s) past the end of the {OUTPUT}"
        vector = trial.vector
        if not vector.valid:
            if outcome.status == 0:
                return "accepted a forgery"
            released = any(outcome.buffer[: outcome.case.invocation.output_bytes])
            zeroes = self._program.untrusted or outcome.untouched or not released
            return None if zeroes else "left plaintext in the output of a refused decryption"
        expected = vector.output
        if trial.operation.undoes:
            expected = vector.message if outcome.case.invocation.output_bytes else b""
        problem = _wrong_answer(
            outcome, expected, () if trial.operation.undoes else vector.other_outputs
        )
        self.verdict.wrong_output |= problem is not None
        return problem

    def _may_spill(self, trial: Trial, outcome: Outcome) -> bool:
        if not (self._program.untrusted and trial.operation.may_fill_input_length):
            return False
        if len(outcome.buffer) + outcome.overrun_bytes > len(trial.vector.output):
            return False
        warning = "decrypt writes past the plaintext: its buffer must be as long as the ciphertext"
        if warning not in self.verdict.warnings:
            self.verdict.warnings.append(warning)
        return True


def _wrong_answer(
    outcome: Outcome, expected: bytes, others: Sequence[tuple[str, bytes]]
) -> str | None:
    if outcome.status:
        return f"returned {outcome.status} for a valid input"
    if outcome.length != len(expected):
        return f"reported an output of {outcome.length:,} bytes, not {len(expected):,}"
    found = {OUTPUT: outcome.output, **dict(outcome.other_outputs)}
    for name, wanted in ((OUTPUT, expected), *others):
        if (got := found[name]) != wanted:
            pairs = enumerate(zip(got, wanted, strict=False))
            first = next((i for i, (one, other) in pairs if one != other), len(got))
            shown = slice(first, first + _SHOWN_BYTES)
            return (
                f"wrong {name} from byte {first}: got {got[shown].hex()}, "
                f"expected {wanted[shown].hex()}"
            )
    return None
