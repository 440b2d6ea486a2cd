"""Runs an operation at one point, and checks what that very call gave."""

from collections.abc import Sequence
from dataclasses import replace

from ..backends.device import Ability
from ..backends.rig import Case, Crashed, Outcome, Rig
from ..checking.checker import Checker, Trial
from ..checking.subject import Subject
from ..isa.calls import Watch
from ..kinds.common.operation import Operation
from ..system.errors import CheckFailed, DoesNotFit
from .identity import Point

_CLOCKED_RUNS = 64


def run_checked(
    subject: Subject, rig: Rig, checker: Checker, operation: Operation, point: Point, watch: Watch
) -> dict[str, Outcome]:
    """Both directions at the point's lengths, by operation. Raises unless both are right."""
    sample = checker.forward.sample(subject.program.sizes, point.message_bytes, point.ad_bytes)
    [vector] = subject.with_outputs(rig, operation, [sample])
    trials = [
        replace(trial, watch=watch if trial.operation.name == operation.name else Watch.TIME)
        for trial in checker.trials(vector)
    ]

    def ram_needed() -> int:
        buffers = max(rig.buffer_bytes(checker.case(trial)) for trial in trials)
        return rig.image.static_bytes + buffers + checker.verdict.stack_bytes

    if ram_needed() > len(rig.core.ram) and checker.works_in_place:
        trials = [replace(trial, in_place=True) for trial in trials]
    if ram_needed() > len(rig.core.ram):
        raise DoesNotFit(
            f"With {point.message_bytes + point.ad_bytes:,} bytes of input, {subject.program.name} "
            f"needs {ram_needed():,} bytes of RAM; the {rig.core.title} has {len(rig.core.ram):,}."
        )
    return dict(zip((t.operation.name for t in trials), _run(rig, checker, trials), strict=True))


def _run(rig: Rig, checker: Checker, trials: Sequence[Trial]) -> list[Outcome]:
    try:
        outcomes = rig.run([checker.case(trial) for trial in trials])
    except Crashed as crash:
        # Short inputs have passed, so a stack that overflows now lacks room for long ones.
        kind = DoesNotFit if crash.kind == "stack" else CheckFailed
        raise kind(f"{trials[crash.case_index]}: {crash}") from crash
    for trial, outcome in zip(trials, outcomes, strict=True):
        if problem := checker.judge(trial, outcome):
            raise CheckFailed(f"{trial}: {problem}")
    return outcomes


def fastest(rig: Rig, outcome: Outcome) -> Outcome:
    """The outcome itself where cycles are counted; by a real clock, the least of many repeats."""
    if rig.backend.can(Ability.COUNT_CYCLES):
        return outcome
    repeats = rig.run([replace(outcome.case, watch=Watch.OUTPUT)] * _CLOCKED_RUNS)
    return min(repeats, key=lambda each: each.cycles)


def setup_apart_cycles(subject: Subject, rig: Rig, operation: Operation) -> int:
    """Of the key set-up, where the image offers it apart from the operation's one call; else 0."""
    sizes = subject.program.sizes
    if not (operation.setup_apart and sizes.context):
        return 0
    invocation = operation.setup_apart(operation.sample(sizes, 0, 0), sizes)
    if any(call.entry not in rig.image.symbols for call in invocation.calls):
        return 0
    return fastest(rig, *rig.run([Case(invocation, Watch.TIME)])).cycles
