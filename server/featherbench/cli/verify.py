"""`verify`: whole known-answer sets, or a vector file."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from featherbench_db.models import Json
from featherbench_runner import verify as checking
from featherbench_runner.checks import Verdict
from featherbench_runner.errors import BadInput, CheckFailed, DoesNotFit, NotForThisCore
from featherbench_runner.recognise import hint_for_failures
from featherbench_runner.subject import Candidate
from featherbench_runner.vector_file import MAX_BYTES, read_vectors
from featherbench_runner.vectors import Vector

from ..matrix import Task
from ..tasks import subject_of
from .options import AsJson, CompilerName, CoreOptions, Data, Level, MaxCycles, Only, Targets, What
from .output import print_json, print_table, progress_bar, say
from .selection import build_choices, select


def _read(path: Path) -> list[Vector]:
    try:
        with path.open("rb") as file:
            return read_vectors(file.read(MAX_BYTES + 1), str(path))
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from error


def _verdict(
    candidate: Candidate,
    task: Task,
    vectors: Sequence[Vector] | None,
    show: Callable[[str, int, int], None],
) -> Verdict:
    subject = subject_of(candidate, task)
    try:
        verdict = checking.verify(
            subject, vectors, lambda done, total: show(task.title, done, total)
        )
    except (CheckFailed, DoesNotFit) as failure:
        cause = candidate.explain(failure, subject) if isinstance(failure, CheckFailed) else failure
        if isinstance(cause, NotForThisCore):
            raise cause from failure
        return Verdict(failed=1, failures=[str(cause)])
    if verdict.wrong_output or verdict.crash:
        hint = hint_for_failures(vectors, task.scheme) if vectors else None
        explained = candidate.explain(checking.FailedOnTarget(verdict), subject)
        verdict.failures = [str(explained), *filter(None, [hint])]
    return verdict


def verify(
    what: What,
    target: Targets,
    vectors: Annotated[
        Path | None, Option(help="NIST LWC text or CAVP .rsp to run instead.")
    ] = None,
    opt: Level = "O2",
    compiler: CompilerName = None,
    core_option: CoreOptions = None,
    max_cycles: MaxCycles = None,
    only: Only = None,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    """Run a whole known-answer set and every other check on a target."""
    records = _read(vectors) if vectors else None
    build = build_choices(opt, compiler, core_option, max_cycles)
    rows: list[Json] = []
    with progress_bar() as show:
        for candidate, task in select(what, data, only).tasks(target, **build):
            try:
                verdict = _verdict(candidate, task, records, show)
            except NotForThisCore as reason:
                say(f"Skipped {task.title}: {reason}")
                continue
            except checking.UnsuitableVectors as problem:
                hint = hint_for_failures(records or [], task.scheme) or ""
                raise BadInput(f"{vectors}: {problem} {hint}".strip()) from problem
            named = task.model_dump(include={"scheme", "implementation", "target"})
            shown = ("passed", "failed", "skipped", "checks", "failures")
            rows.append(named | {name: asdict(verdict)[name] for name in shown})

    columns = ("scheme", "implementation", "target", "passed", "failed", "skipped")
    if as_json:
        print_json(rows)
    elif rows:
        print_table(columns, [[row[name] for name in columns] for row in rows])
    for row in rows:
        for failure in row["failures"]:
            say(f"{row['scheme']}/{row['implementation']} on {row['target']}: {failure}")
    if not rows or any(row["failed"] for row in rows):
        raise Exit(CheckFailed.exit_status if rows else BadInput.exit_status)
