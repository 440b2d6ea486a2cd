"""`run`: measure, store and print."""

from functools import partial
from typing import Annotated

from typer import Exit, Option

from featherbench_db.database import Database
from featherbench_db.models import Json
from featherbench_db.products import Products, store_products
from featherbench_db.uploads import LOCAL
from featherbench_runner.errors import BadInput, CheckFailed

from ..matrix import DEFAULT_MESSAGE_BYTES
from ..settings import open_database
from ..tasks import measure_task
from ..uploads import STORED_PREFIX, Submission
from .options import (
    AsJson,
    CompilerName,
    CoreOptions,
    Data,
    KeyProfile,
    MaxCycles,
    Only,
    Op,
    Targets,
    What,
    numbers,
    split,
)
from .output import print_json, print_table, say
from .parallel import run_all
from .selection import select

_COLUMNS = {
    "scheme": "scheme",
    "implementation": "impl",
    "target": "target",
    "operation": "op",
    "profile": "profile",
    "opt": "level",
    "message_bytes": "bytes",
    "ad_bytes": "AD",
    "cycles": "cycles",
    "setup_cycles": "set-up",
    "flash_bytes": "flash",
    "ram_bytes": "RAM",
    "accuracy": "how",
}
_SHOWN_IF_NOT = {"ad_bytes": 0, "setup_cycles": 0, "opt": "O2", "profile": ""}


def store_all(
    database: Database, made: list[Products], submission: Submission | None = None
) -> None:
    """An upload that gave no figure leaves nothing behind."""
    if submission and not any(products.results for products in made):
        return
    with database.writing() as session:
        upload_id = None
        if submission and submission.source.startswith(STORED_PREFIX):
            upload_id = submission.source.removeprefix(STORED_PREFIX)
        elif submission:
            upload_id = submission.store(session, LOCAL, published=False).id
        for products in made:
            products.upload_id = upload_id
            for result, result_id in zip(
                products.results, store_products(session, products), strict=True
            ):
                result["id"] = result_id


def _print_results(results: list[Json]) -> None:
    columns = [
        name
        for name in _COLUMNS
        if name not in _SHOWN_IF_NOT or any(row[name] != _SHOWN_IF_NOT[name] for row in results)
    ]
    rows = [[*(row[name] for name in columns), ", ".join(row["fits"]) or None] for row in results]
    print_table([*(_COLUMNS[name] for name in columns), "fits"], rows)


def _notes(results: list[Json], gaps: list[Json], is_upload: bool) -> list[str]:
    def name(row: Json) -> str:
        return f"{row['scheme']}/{row['implementation']}"

    notes = [
        f"{name(row)} was checked against {row['checked_against']}." for row in results if is_upload
    ]
    notes += [
        f"Warning: {name(row)} on {row['target']}: {text}"
        for row in results
        for text in row["warnings"]
    ]
    for gap in gaps:
        lead = "Skipped" if gap["reason"] == "not-for-this-core" else "No figure for"
        notes.append(f"{lead} {name(gap)} on {gap['target']}: {gap['message']}")
    return list(dict.fromkeys(notes))


def run(
    what: What,
    target: Targets,
    op: Op = None,
    profile: KeyProfile = None,
    message: Annotated[str, Option(help="Message lengths in bytes, parted by commas.")] = str(
        DEFAULT_MESSAGE_BYTES
    ),
    ad: Annotated[str, Option(help="Lengths of associated data.")] = "0",
    opt: Annotated[str, Option(help="Compiler levels: O2, Os, O3.")] = "O2",
    compiler: CompilerName = None,
    core_option: CoreOptions = None,
    max_cycles: MaxCycles = None,
    only: Only = None,
    name: Annotated[
        str | None, Option(help="What to store your code as; by default its file name.")
    ] = None,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    """Check and measure a scheme or your own code, and store the figures."""
    lengths = {"message_bytes": numbers("--message", message), "ad_bytes": numbers("--ad", ad)}
    build = {"opt": split(opt) or [opt], "compiler": compiler, "core_options": core_option}
    selection = select(what, data, only, name)
    tasks = selection.tasks(
        target, operation=op, profile=profile, max_cycles=max_cycles, **lengths, **build
    )
    database = open_database(data)
    made = run_all([partial(measure_task, candidate, task) for candidate, task in tasks])
    results = [result for products in made for result in products.results]
    gaps = [gap for products in made for gap in products.gaps]
    try:
        store_all(database, made, selection.submission)
    finally:
        if as_json:
            print_json(results)
        elif results:
            _print_results(results)
        for note in _notes(results, gaps, selection.submission is not None):
            say(note)

    reasons = {gap["reason"] for gap in gaps}
    was_asked_amiss = "failed" not in reasons and not (
        selection.submission and "does-not-fit" in reasons
    )
    if not results and was_asked_amiss:
        raise Exit(BadInput.exit_status)
    if reasons - {"not-for-this-core"}:
        raise Exit(CheckFailed.exit_status)
