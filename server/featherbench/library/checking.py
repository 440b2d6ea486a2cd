"""`verify` and `leakage`: verdicts on code."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Unpack

from featherbench_db.uploads import LOCAL
from featherbench_runner.checking.recognise import hint_for_failures
from featherbench_runner.checking.subject import Candidate
from featherbench_runner.checking.verify import UnsuitableVectors
from featherbench_runner.kinds.files.vector_file import read_vector_file
from featherbench_runner.measuring.leakage import NONE_FOUND
from featherbench_runner.planning.matrix import Task
from featherbench_runner.planning.tasks import LeakReport, Verification, leakage_task, verify_task
from featherbench_runner.system.errors import BadInput, CheckFailed, DoesNotFit, NotForThisCore
from featherbench_runner.system.parallel import Progress

from ..products import leakage_products, store_local
from ..settings import using_database
from ..uploads import is_stored
from .arguments import BuildOptions, Names, PathLike, no_progress, plan_work
from .boards import BuildAndBoardOptions, board_for, take_board
from .errors import api_function
from .rows import Rows


@api_function
def verify(
    what: PathLike,
    target: Names = (),
    *,
    vectors: PathLike | None = None,
    allow_empty: bool = False,
    progress: Progress = no_progress,
    **build: Unpack[BuildAndBoardOptions],
) -> Rows[Verification]:
    """Runs the whole known-answer set, or the file `vectors`, and then every other check.

    Code that fails is a row with `failed` above 0, and sets `error` of the rows; it raises nothing.
    If all of `what` is for other cores, `NotForThisCore` is raised unless `allow_empty`. A vector
    file that cannot be read, or that suits no scheme of `what`, raises `BadInput`.
    """
    records = None if vectors is None else read_vector_file(Path(vectors))
    settings = take_board(build)
    work = plan_work(what, target, build)
    rows, skipped = [], []
    with board_for(settings, [work]) as board:
        for candidate, task in work.tasks:
            try:
                rows.append(
                    verify_task(candidate, task, records, partial(progress, task.title), board)
                )
            except NotForThisCore as reason:
                skipped.append(f"Skipped {task.title}: {reason}")
            except UnsuitableVectors as problem:
                hint = hint_for_failures(records or [], task.scheme) or ""
                raise BadInput(f"{vectors}: {problem} {hint}".strip()) from problem
    failures = [
        f"{row.scheme}/{row.implementation} on {row.target}: {failure}"
        for row in rows
        for failure in row.failures
    ]
    failed = CheckFailed("\n".join(failures)) if any(row.failed for row in rows) else None
    error = failed if rows else NotForThisCore("\n".join(skipped))
    notes = [*work.selection.notes, *skipped, *_verdict_notes(rows), *failures]
    return Rows(rows, notes, error).unless_empty(allow_empty)


def _verdict_notes(rows: Sequence[Verification]) -> Iterator[str]:
    for row in rows:
        name = f"{row.scheme}/{row.implementation}"
        if row.checked_by in ("itself", "sibling", "nothing"):
            yield f"{name} was checked against {row.checked_against}."
        yield from (f"Warning: {name} on {row.target}: {text}" for text in row.warnings)


class Leaks(Rows[LeakReport]):
    """The rows of `leakage`, and what has none."""

    tasks: Sequence[tuple[Candidate, Task]] = ()  # one for each row
    skipped: Sequence[str] = ()
    failures: Sequence[str] = ()  # of code that is wrong, or that cannot be followed


@api_function
def leakage(
    what: PathLike,
    target: Names = (),
    *,
    op: str | None = None,
    strict: bool = False,
    store: bool = True,
    allow_empty: bool = False,
    progress: Progress = no_progress,
    **build: Unpack[BuildOptions],
) -> Leaks:
    """Looks for branches, cycle counts and addresses that depend on secrets.

    There is a row for the main operation and one for the operation that checks it, or for `op`
    alone. A verdict of `timing`, or with `strict` of `address`, sets `error` of the rows and raises
    nothing. So does code that fails its checks, which gets no row. With no row at all, `error` is
    raised unless `allow_empty`. Unless `store=False`, the verdicts are stored; those on your own
    code only if `run` has stored that very version.
    """
    work = plan_work(what, target, build, operation=op)
    rows: list[LeakReport] = []
    tasks, made, skipped, failures = [], [], [], []
    is_too_large = False
    for done, (candidate, task) in enumerate(work.tasks):
        progress(task.title, done, len(work.tasks))
        try:
            found = leakage_task(candidate, task, op)
        except (NotForThisCore, DoesNotFit) as reason:
            skipped.append(f"{task.title}: {reason}")
            is_too_large |= isinstance(reason, DoesNotFit)
        except CheckFailed as failure:
            failures.append(f"{task.title}: {failure}")
        else:
            rows += found
            tasks += [(candidate, task)] * len(found)
            if store:
                made.append(leakage_products(found, candidate, task))
    if made:
        with using_database(build.get("data")) as database, database.writing() as session:
            # A version with no figures would take the last one's place in the charts.
            submission = work.selection.submission
            if not submission or is_stored(session, submission, LOCAL):
                store_local(session, made, submission)

    notes = [*work.selection.notes, *skipped, *failures]
    if any(row.verdict == "none-found" for row in rows):
        notes.append(f"none-found: {NONE_FOUND}")
    problems = failures + [
        f"{row.scheme}/{row.implementation} on {row.target}: {row.where}: {row.detail}"
        for row in rows
        if row.verdict == "timing" or (strict and row.verdict == "address")
    ]
    nothing_ran = None if rows else (DoesNotFit if is_too_large else BadInput)("\n".join(skipped))
    error = CheckFailed("\n".join(problems)) if problems else nothing_ran
    leaks = Leaks(rows, notes, error)
    leaks.tasks, leaks.skipped, leaks.failures = tasks, skipped, failures
    return leaks.unless_empty(allow_empty)
