"""Checks an implementation on a target, by a boundary subset or by whole sets."""

from collections.abc import Callable, Sequence

from ..backends.rig import Rig
from ..building.build import build
from ..building.program import Program
from ..kinds import kind_with, operations_of
from ..kinds.common.operation import Operation
from ..kinds.common.vector import Vector
from ..schemes.catalogue import OtherSizes, find_scheme
from ..system.errors import BadInput, CheckFailed
from .checker import Checker, Verdict
from .subject import Subject


class UnsuitableVectors(BadInput):
    pass


class FailedOnTarget(CheckFailed):
    def __init__(self, verdict: Verdict) -> None:
        super().__init__("; ".join(verdict.failures))
        self.wrong_output = verdict.wrong_output
        self.may_be_portability = verdict.wrong_output or verdict.crash in ("unmapped", "jump")


def raise_failures(verdict: Verdict) -> None:
    """Raises `FailedOnTarget` if the verdict bars a figure."""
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


def _by_program(vectors: Sequence[Vector], subject: Subject) -> list[tuple[Program, list[Vector]]]:
    """A CAVP file covers many sizes. A scheme has one, or is built for each that it allows."""
    program, kind = subject.program, kind_with(subject.program.interface)
    others = OtherSizes() if program.untrusted else find_scheme(program.scheme).other_sizes
    programs = [program, *(program.resized(n, t) for n in others.nonce for t in others.tag)]
    groups: dict[int, list[Vector]] = {}
    for vector in vectors:
        suits = (not kind.misfit(vector, each.sizes, program.untrusted) for each in programs)
        if (index := next((i for i, does in enumerate(suits) if does), None)) is not None:
            groups.setdefault(index, []).append(vector)
    if not groups:
        why = kind.misfit(vectors[0], program.sizes, program.untrusted)
        raise UnsuitableVectors(f"line {vectors[0].line}: no record suits {program.scheme}: {why}.")
    return [(programs[index], group) for index, group in groups.items()]


def verify(
    subject: Subject,
    vectors: Sequence[Vector] | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Verdict:
    """Runs `vectors`, or else the whole known-answer set and then every other check.

    `passed` counts the records of that set. `failed` counts its wrong records and one for each
    other finding, warnings included."""
    main = subject.operation(None)
    if vectors is None:
        groups = [(subject.program, subject.candidate.answers().whole_set(main))]
    else:
        groups = _by_program(vectors, subject)
    done, total = 0, sum(len(records) for _, records in groups)
    verdict = Verdict(skipped=len(vectors) - total if vectors else 0)

    def advance(count: int) -> None:
        nonlocal done
        progress(done := done + count, total)

    for program, records in groups:
        image = build(program, subject.toolchain, main.entries)
        with Rig(subject.core, image, subject.max_cycles, subject.backend) as rig:
            Checker(program, rig, main, verdict).check_records(records, advance)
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
