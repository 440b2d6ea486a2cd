"""From WHAT and the shared options to tasks."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from featherbench_db.uploads import LOCAL
from featherbench_runner.catalogue import schemes
from featherbench_runner.core import microcontrollers
from featherbench_runner.errors import unknown_name
from featherbench_runner.subject import Candidate
from featherbench_runner.submissions.archive import read_path
from featherbench_runner.submissions.naming import name_from_file

from ..matrix import Candidates, Matrix, Task, built_in_candidates, plan
from ..settings import open_database
from ..uploads import STORED_PREFIX, Submission, stored_upload
from .options import split
from .output import say


@dataclass(frozen=True)
class Selection:
    candidates: Candidates
    submission: Submission | None = None

    def tasks(self, targets: str, **matrix: Any) -> list[tuple[Candidate, Task]]:
        names = [core.name for core in microcontrollers()] if targets == "all" else split(targets)
        given = {name: value for name, value in matrix.items() if value is not None}
        return plan(Matrix(targets=names or [targets], **given), self.candidates)


def build_choices(
    opt: str, compiler: str | None, core_options: list[str] | None, max_cycles: int | None
) -> dict[str, Any]:
    """The shared options, by their names in a `Matrix`."""
    return {
        "opt": opt,
        "compiler": compiler,
        "core_options": core_options,
        "max_cycles": max_cycles,
    }


def _is_path(what: str) -> bool:
    """A scheme's name wins over a folder of that name; ./NAME means the folder."""
    if what.partition("/")[0].lower() in schemes() and what.count("/") <= 1:
        return False
    return (
        Path(what).exists()
        or what.startswith(("/", ".", "~"))
        or "." in what
        or what.count("/") > 1
    )


def select(
    what: str, data: Path | None, only: str | None = None, name: str | None = None
) -> Selection:
    if what.startswith(STORED_PREFIX):
        with open_database(data).reading() as session:
            submission = Submission.stored(
                stored_upload(session, what.removeprefix(STORED_PREFIX), LOCAL)
            )
    elif what and _is_path(what):
        path = Path(what).expanduser()
        tree = read_path(path)
        submission = Submission.examine(tree, name or name_from_file(path.resolve().name), what)
        for skipped in submission.manifest.skipped:
            say(f"Skipped {skipped.path}: {skipped.reason}")
    else:
        return Selection(built_in_candidates([what]))

    offered = submission.candidates()
    if only is not None:
        wanted = f"{only.strip('/')}/"
        folders = [each.entry.folder for each in offered]
        offered = [each for each in offered if f"/{wanted}" in f"/{each.entry.folder}/"]
        if not offered:
            raise unknown_name("folder", only, folders)
    return Selection(lambda core: offered, submission)
