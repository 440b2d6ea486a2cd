"""Checks an implementation on a target, by a boundary subset or by whole sets."""

from collections.abc import Callable, Sequence

from .checks import Checker, Verdict
from .errors import BadInput, CheckFailed
from .operations import Operation, operations_of
from .program import Program, kind_of
from .rig import Rig
from .subject import Subject
from .vectors import Vector, misfit


class UnsuitableVectors(BadInput):
    pass


class FailedOnTarget(CheckFailed):
    def __init__(self, verdict: Verdict) -> None:
        super().__init__("; ".join(verdict.failures))
        self.wrong_output = verdict.wrong_output
        self.may_be_portability = verdict.wrong_output or verdict.crash in ("unmapped", "jump")


def raise_failures(verdict: Verdict) -> None:
    if verdict.failures:
        raise FailedOnTarget(verdict)


def check_boundaries(subject: Subject, rig: Rig, operation: Operation) -> Checker:
    """The check before each measurement. Raises if it fails."""
    checker = Checker(subject.program, rig, operation)
    vectors = subject.candidate.answers().boundary_set(checker.forward)
    checker.check_records(vectors)
    raise_failures(checker.verdict)
    checker.check_conduct(vectors)
    raise_failures(checker.verdict)
    return checker


def _suiting(vectors: Sequence[Vector], program: Program) -> list[Vector]:
    """A CAVP file covers many sizes, of which a scheme has one."""
    kind = kind_of(program.interface)
    reasons = [misfit(vector, kind, program.sizes, program.untrusted) for vector in vectors]
    if all(reasons):
        raise UnsuitableVectors(
            f"line {vectors[0].line}: no record suits {program.scheme}: {reasons[0]}."
        )
    return [vector for vector, reason in zip(vectors, reasons, strict=True) if not reason]


def verify(
    subject: Subject,
    vectors: Sequence[Vector] | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Verdict:
    """Runs `vectors`, or else the whole known-answer set and then every other check.

    `passed` counts the records of that set. `failed` counts its wrong records and one for each
    other finding, warnings included."""
    main = subject.operation(None)
    records = subject.candidate.answers().whole_set(main) if vectors is None else vectors
    if vectors is not None:
        records = _suiting(vectors, subject.program)
    done = 0

    def advance(count: int) -> None:
        nonlocal done
        progress(done := done + count, len(records))

    with subject.rig(main) as rig:
        checker = Checker(subject.program, rig, main)
        checker.check_records(records, advance)
    verdict = checker.verdict
    verdict.skipped += len(vectors or records) - len(records)
    if vectors is None and not verdict.failed:
        for operation in operations_of(subject.program.interface, subject.program.sizes).values():
            if not operation.undoes:
                _add_other_checks(subject, operation, operation is main, verdict)
    return verdict


def _add_other_checks(
    subject: Subject, operation: Operation, is_main: bool, total: Verdict
) -> None:
    answers = subject.candidate.answers()
    vectors = answers.boundary_set(operation) if is_main else answers.whole_set(operation)
    with subject.rig(operation) as rig:
        checker = Checker(subject.program, rig, operation)
        checker.check_records(vectors)
        if not checker.verdict.failed:
            checker.check_conduct(vectors)
    findings = [*checker.verdict.failures, *checker.verdict.warnings]
    total.failures += findings
    total.failed += len(findings)
    total.wrong_output |= checker.verdict.wrong_output
    total.checks += [f"{operation.name}: {check}" for check in checker.verdict.checks]
