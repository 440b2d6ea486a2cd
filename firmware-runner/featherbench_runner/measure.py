"""Turns a request into verified figures."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from .checks import Checker, Trial
from .core import Accuracy
from .device import Watch
from .errors import CheckFailed, DoesNotFit, NotForThisCore
from .operations import AEAD_SETUP, CONTEXT, LENGTH, SOURCE, Operation, aead_setup
from .parts import Fit, fit_parts
from .program import Kind, kind_of
from .rig import Case, Crashed, Outcome, Rig
from .subject import Subject
from .verify import check_boundaries

_HOST_RUNS = 64
_UNCOMPARED = (
    "Only its vector file's records could be compared: it has no host build that passes them, so "
    "no expected output is known for the timed input itself."
)

GapReason = Literal["failed", "does-not-fit", "not-for-this-core"]


@dataclass(frozen=True, kw_only=True)
class Point:
    """What was asked for."""

    scheme: str
    implementation: str
    target: str
    operation: str
    message_bytes: int
    ad_bytes: int
    opt: str
    compiler: str
    core_options: tuple[str, ...] = ()
    profile: str = ""


@dataclass(frozen=True, kw_only=True)
class Gap(Point):
    """A point with no figure."""

    reason: GapReason
    message: str


@dataclass(frozen=True, kw_only=True)
class Provenance:
    source_digest: str
    compiler_version: str
    flags: str
    simulator: str
    model_version: str


@dataclass(frozen=True, kw_only=True)
class Measurement(Point, Provenance):
    kind: Kind
    cycles: int
    setup_cycles: int
    flash_bytes: int
    ram_bytes: int  # the next four together
    static_bytes: int
    context_bytes: int
    stack_bytes: int
    heap_bytes: int
    startup_bytes: int
    buffer_bytes: int  # what the caller must hold: key, nonce, data, stacked arguments
    in_place: bool  # so input and output count once in `buffer_bytes`
    parts: tuple[Fit, ...]
    accuracy: Accuracy
    warnings: tuple[str, ...]
    checks: tuple[str, ...]
    checked_against: str
    command: str


def provenance_of(subject: Subject) -> Provenance:
    versions = subject.core.backend.versions(subject.core)
    code_flags = (flag for flag in subject.program.flags_for(".c") if flag.startswith("-f"))
    return Provenance(
        source_digest=subject.program.digest,
        compiler_version=subject.toolchain.version,
        flags=" ".join((*subject.toolchain.flags, *code_flags)),
        simulator=versions.simulator,
        model_version=versions.model,
    )


def gap_at(point: Point, error: Exception) -> Gap:
    reason: GapReason = "failed"
    if isinstance(error, DoesNotFit | NotForThisCore):
        reason = "does-not-fit" if isinstance(error, DoesNotFit) else "not-for-this-core"
    return Gap(**vars(point), reason=reason, message=str(error))


def measure(
    subject: Subject,
    operation: Operation,
    points: Sequence[Point],
    report: Callable[[str], None] = lambda stage: None,
) -> Iterator[Measurement | Gap]:
    """One answer for each point. The image is built and checked once for all of them."""
    try:
        report("building")
        with subject.rig(operation) as rig:
            report(f"checking known answers in {provenance_of(subject).simulator}")
            checker = check_boundaries(subject, rig, operation)
            for point in points:
                report(f"timing {point.message_bytes:,} bytes")
                try:
                    yield _measure_point(subject, rig, checker, operation, point)
                except (CheckFailed, DoesNotFit) as error:
                    yield gap_at(point, error)
    except (CheckFailed, DoesNotFit) as error:
        cause = (
            subject.candidate.explain(error, subject) if isinstance(error, CheckFailed) else error
        )
        yield from (gap_at(point, cause) for point in points)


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


def _measure_point(
    subject: Subject, rig: Rig, checker: Checker, operation: Operation, point: Point
) -> Measurement:
    outcomes = run_checked(subject, rig, checker, operation, point, Watch.TIME)
    timed = fastest = outcomes[operation.name]
    if rig.core.accuracy == "timed":
        repeats = rig.run([replace(timed.case, watch=Watch.OUTPUT)] * _HOST_RUNS)
        fastest = min(repeats, key=lambda outcome: outcome.cycles)

    image, invocation = rig.image, timed.case.invocation
    hungriest = max(outcomes.values(), key=lambda outcome: outcome.stack_bytes + outcome.heap_bytes)
    context = invocation.scratch.get(CONTEXT, 0)
    ram = image.static_bytes + context + hungriest.stack_bytes + hungriest.heap_bytes
    # A digest or tag is counted apart from its message, which the caller usually still needs.
    in_place = checker.works_in_place and (operation.takes_ad or bool(operation.fixed_length))
    buffers = max(_buffer_bytes(outcome, in_place) for outcome in outcomes.values())
    # Only the built-in schemes are known to need no more stack for a longer message.
    scales = not (operation.fixed_length or subject.program.untrusted)
    copies = 1 if in_place or subject.program.interface != "aead" else 2
    flash = image.flash_bytes + image.startup_bytes
    fits = fit_parts(point.target, flash, ram + buffers, point.message_bytes, copies * scales)
    notes = [note for returned in timed.returns for note in returned.warnings]
    if (
        subject.program.untrusted
        and subject.candidate.answers().complete(checker.forward, []) is None
    ):
        notes.append(_UNCOMPARED)
    lengths = (
        "--message",
        point.message_bytes,
        *(("--ad", point.ad_bytes) if point.ad_bytes else ()),
    )
    return Measurement(
        **vars(point),
        **vars(provenance_of(subject)),
        kind=kind_of(subject.program.interface),
        cycles=fastest.cycles,
        setup_cycles=fastest.setup_cycles or _aead_setup_cycles(subject, rig, checker.forward),
        flash_bytes=image.flash_bytes,
        ram_bytes=ram,
        static_bytes=image.static_bytes,
        context_bytes=context,
        stack_bytes=hungriest.stack_bytes,
        heap_bytes=hungriest.heap_bytes,
        startup_bytes=image.startup_bytes,
        buffer_bytes=buffers,
        in_place=in_place,
        parts=tuple(fits),
        accuracy=rig.core.accuracy,
        warnings=tuple(dict.fromkeys((*checker.verdict.warnings, *notes))),
        checks=tuple(checker.verdict.checks),
        checked_against=subject.candidate.answers().origin,
        command=subject.command("run", "--op", operation.name, *lengths),
    )


def _aead_setup_cycles(subject: Subject, rig: Rig, operation: Operation) -> int:
    sizes = subject.program.sizes
    if not (operation.name == "encrypt" and sizes.context and AEAD_SETUP in rig.image.symbols):
        return 0
    case = Case(aead_setup(operation.sample(sizes, 0, 0), sizes), Watch.TIME)
    runs = _HOST_RUNS if rig.core.accuracy == "timed" else 1
    return min(outcome.cycles for outcome in rig.run([case] * runs))


def _buffer_bytes(outcome: Outcome, in_place: bool) -> int:
    invocation = outcome.case.invocation
    inputs = sum(map(len, invocation.inputs.values()))
    shared = min(len(invocation.inputs.get(SOURCE, b"")), invocation.output_bytes) * in_place
    arguments = max(returned.argument_bytes for returned in outcome.returns)
    return inputs + invocation.output_bytes - shared + invocation.scratch.get(LENGTH, 0) + arguments
