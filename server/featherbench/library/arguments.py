"""The arguments that the API's functions share, and the tasks that they come to."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from featherbench_db.uploads import LOCAL
from featherbench_runner.backends.registry import simulator_for
from featherbench_runner.checking.subject import Candidate
from featherbench_runner.checking.uploads.submission import Submission
from featherbench_runner.planning.matrix import Matrix, Task, plan
from featherbench_runner.planning.selection import (
    STORED_PREFIX,
    Overrides,
    Selection,
    is_path,
    resolve,
)
from featherbench_runner.system.errors import BadInput
from featherbench_runner.targets.chip import Chip
from featherbench_runner.targets.own_chip import read_own_chip, with_own_chip
from featherbench_runner.targets.target import expanded, find_target

from ..settings import using_database
from ..uploads import stored_upload, submission_of
from .own_settings import OwnSettings, overrides_of, own_compiler_of
from .own_settings import PathLike as PathLike

Names = str | Iterable[str]  # a string may part several by commas
Numbers = int | str | Iterable[int]
_NO_TARGET = "Name a target with --target, or give a chip's file with --chip-file."


class BuildOptions(OwnSettings, total=False):
    """Keywords that every function takes which builds code. None is the same as leaving one out."""

    opt: Names | None  # optimisation levels: O2 (the default), Os, O3
    core_option: Names | None  # variants of the core, such as slow-multiplier
    mhz: float | None  # the clock, and with it a chip's wait states; by default the usual one
    chip_file: PathLike | list[Path] | None  # your own chip, which is then a target too
    max_cycles: int | None  # the limit of one call
    only: PathLike | None  # of an upload, only the implementations in this folder
    data: PathLike | None  # the data folder; by default $FEATHERBENCH_DATA or the user's own


@dataclass(frozen=True)
class Work:
    selection: Selection
    tasks: list[tuple[Candidate, Task]]


def no_progress(doing: str, done: int, total: int) -> None:
    pass


def split(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def _names(given: Names) -> list[str]:
    return (split(given) or [given]) if isinstance(given, str) else list(given)


def numbers(option: str, given: Numbers) -> list[int]:
    if not isinstance(given, str):
        return list(given) if isinstance(given, Iterable) else [given]
    try:
        return [int(part) for part in split(given) or [""]]
    except ValueError:
        raise BadInput(f"{option} takes whole numbers parted by commas, not {given!r}.") from None


def select_local(
    what: PathLike,
    data: PathLike | None,
    only: PathLike | None = None,
    name: str | None = None,
    overrides: Overrides | None = None,
) -> Selection:
    def stored(upload_id: str) -> Submission:
        with using_database(data) as database, database.reading() as session:
            return submission_of(stored_upload(session, upload_id, LOCAL))

    return resolve(
        what if isinstance(what, str) else Path(what),
        stored,
        None if only is None else os.fspath(only),
        name,
        overrides,
    )


def own_chip_in(chip_file: PathLike | list[Path] | None) -> Chip | None:
    files = chip_file if isinstance(chip_file, list) else [chip_file] if chip_file else []
    if len(files) > 1:
        raise BadInput("--chip-file takes one chip; run the command once for each.")
    return read_own_chip(Path(files[0])) if files else None


def named_targets(
    target: Names, chip_file: PathLike | list[Path] | None
) -> tuple[list[str], Chip | None]:
    """With the user's own chip, which is the target if none is named."""
    own_chip = own_chip_in(chip_file)
    if not (targets := with_own_chip(_names(target) if target else (), own_chip)):
        raise BadInput(_NO_TARGET)
    return targets, own_chip


def plan_work(
    what: PathLike, target: Names, build: BuildOptions, name: str | None = None, **asked: Any
) -> Work:
    """`asked` holds further fields of a `Matrix`."""
    if unknown := sorted(build.keys() - BuildOptions.__annotations__.keys()):
        raise TypeError(f"unexpected keyword argument {unknown[0]!r}")
    overrides, own_compiler = overrides_of(build), own_compiler_of(build)
    if overrides.words and not is_path(what):
        raise BadInput(
            f"{overrides.words[0]} is for a folder or a file of your own, not for {what}."
        )
    targets, own_chip = named_targets(target, build.get("chip_file"))
    for core in (find_target(each, None, own_chip) for each in expanded(targets)):
        simulator_for(core).warm_up(core, is_path(what) or str(what).startswith(STORED_PREFIX))
    selection = select_local(what, build.get("data"), build.get("only"), name, overrides)
    asked |= {
        "targets": targets,
        "own_chip": own_chip,
        "mhz": build.get("mhz"),
        "compiler": build.get("compiler"),
        "max_cycles": build.get("max_cycles"),
    }
    for field, names in (("opt", build.get("opt")), ("core_options", build.get("core_option"))):
        asked[field] = None if names is None else _names(names)
    matrix = Matrix(**{field: value for field, value in asked.items() if value is not None})
    return Work(selection, plan(matrix, selection.candidates, own_compiler))
