"""Turns a request into verified figures."""

from collections.abc import Callable, Iterator, Sequence

from ..backends.rig import Rig
from ..checking.checker import Checker
from ..checking.subject import Subject
from ..checking.verify import check_boundaries
from ..isa.calls import Watch
from ..kinds import kind_with
from ..kinds.common.operation import Operation
from ..system.errors import CheckFailed, DoesNotFit
from .footprint import footprint_of
from .identity import Point
from .results import Gap, Measurement, gap_at, provenance_of
from .timed_call import fastest, run_checked, setup_apart_cycles

_UNCOMPARED = (
    "Only its vector file's records could be compared: it has no host build that passes them, so "
    "no expected output is known for the timed input itself."
)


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


def _measure_point(
    subject: Subject, rig: Rig, checker: Checker, operation: Operation, point: Point
) -> Measurement:
    outcomes = run_checked(subject, rig, checker, operation, point, Watch.TIME)
    timed = fastest(rig, outcomes[operation.name])
    footprint = footprint_of(rig.image, operation, point, outcomes.values(), checker.works_in_place)
    notes = [note for returned in timed.returns for note in returned.warnings]
    answers = subject.candidate.answers()
    if subject.program.untrusted and answers.complete(checker.forward, []) is None:
        notes.append(_UNCOMPARED)
    ad = ("--ad", point.ad_bytes) if point.ad_bytes else ()
    return Measurement(
        **vars(point),
        **vars(provenance_of(subject)),
        **vars(footprint),
        kind=kind_with(subject.program.interface).name,
        cycles=timed.cycles,
        setup_cycles=timed.setup_cycles or setup_apart_cycles(subject, rig, checker.forward),
        accuracy=rig.backend.accuracy,
        warnings=tuple(dict.fromkeys((*checker.verdict.warnings, *notes))),
        checks=tuple(checker.verdict.checks),
        checked_against=answers.origin,
        command=subject.command(
            "run", "--op", operation.name, "--message", point.message_bytes, *ad
        ),
    )
