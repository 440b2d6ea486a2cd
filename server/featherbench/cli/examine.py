"""`compute`, `profile` and `leakage`: a closer look at one implementation."""

from dataclasses import asdict
from typing import Annotated

from typer import Exit, Option

from featherbench_db.products import Products
from featherbench_runner import compute as computing
from featherbench_runner import profile as profiling
from featherbench_runner.catalogue import REFERENCE
from featherbench_runner.errors import BadInput, CheckFailed, NotForThisCore
from featherbench_runner.leakage import NONE_FOUND
from featherbench_runner.vectors import Vector

from ..matrix import DEFAULT_MESSAGE_BYTES
from ..settings import open_database
from ..tasks import leakage_task, subject_of
from .options import (
    AsJson,
    CompilerName,
    CoreOptions,
    Data,
    KeyProfile,
    Level,
    MaxCycles,
    Only,
    Op,
    Targets,
    What,
)
from .output import print_json, print_table, progress_bar, say
from .run import store_all
from .selection import build_choices, select


def compute(
    what: What,
    target: Annotated[str, Option("--target", "-t")],
    op: Op = None,
    profile: KeyProfile = None,
    key: Annotated[str, Option(metavar="HEX")] = "",
    nonce: Annotated[str, Option(metavar="HEX")] = "",
    ad_hex: Annotated[str, Option(metavar="HEX")] = "",
    message_hex: Annotated[str, Option(metavar="HEX", help="To decrypt: ciphertext and tag.")] = "",
    opt: Level = "O2",
    compiler: CompilerName = None,
    max_cycles: MaxCycles = None,
    only: Only = None,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    """Encrypt, decrypt, hash or tag your own bytes on a target."""
    texts = {"--key": key, "--nonce": nonce, "--ad-hex": ad_hex, "--message-hex": message_hex}
    given = Vector(*(computing.parse_hex(option, text) for option, text in texts.items()))  # type: ignore[arg-type]
    tasks = select(what, data, only).tasks(
        target, operation=op, profile=profile, **build_choices(opt, compiler, None, max_cycles)
    )
    # All give the same output; the tuned one gives it soonest.
    candidate, task = min(tasks, key=lambda pair: pair[1].implementation == REFERENCE)
    subject = subject_of(candidate, task)
    output = computing.compute(subject, subject.operation(op), given).hex()
    if as_json:
        print_json(
            {"output": output, "implementation": task.implementation, "profile": task.profile}
        )
    else:
        print(output)


def _print_profile(found: profiling.Profile, top: int) -> None:
    def share(cycles: int) -> str:
        return f"{100 * cycles / found.cycles:.1f} %"

    title = f"{found.scheme}/{found.implementation} on {found.target}: "
    title += f"{found.operation}, {found.message_bytes:,} bytes"
    functions = [(f.name, f.cycles, share(f.cycles)) for f in found.functions[:top]]
    print_table(
        ("function", "cycles", "share"),
        functions,
        f"{title}, {found.cycles:,} cycles ({found.accuracy})",
    )
    lines = [
        (f"{line.file}:{line.line}", line.cycles, share(line.cycles)) for line in found.lines[:top]
    ]
    print_table(("line", "cycles", "share"), lines)
    dearest = sorted(found.instructions, key=lambda each: -each.cycles)[:top]
    rows = [
        (f"{each.address:#x}", each.text, each.function, each.count, each.cycles)
        for each in dearest
    ]
    print_table(("address", "instruction", "function", "runs", "cycles"), rows)


def profile(
    what: What,
    target: Targets,
    op: Op = None,
    key_profile: KeyProfile = None,
    message: int = DEFAULT_MESSAGE_BYTES,
    ad: int = 0,
    top: Annotated[int, Option(min=1, help="Rows in each table; JSON has all.")] = 12,
    opt: Level = "O2",
    compiler: CompilerName = None,
    core_option: CoreOptions = None,
    max_cycles: MaxCycles = None,
    only: Only = None,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    """Show the cycles of each function, source line and instruction."""
    build = build_choices(opt, compiler, core_option, max_cycles)
    tasks = select(what, data, only).tasks(
        target, operation=op, profile=key_profile, message_bytes=message, ad_bytes=ad, **build
    )
    profiles, has_failed = [], False
    for candidate, task in tasks:
        try:
            subject = subject_of(candidate, task)
            profiles.append(profiling.profile(subject, subject.operation(op), task.points()[0]))
        except (CheckFailed, NotForThisCore) as problem:
            say(f"{task.title}: {problem}")
            has_failed |= isinstance(problem, CheckFailed)
    if as_json:
        print_json([asdict(found) for found in profiles])
    for found in () if as_json else profiles:
        _print_profile(found, top)
    if has_failed:
        raise Exit(CheckFailed.exit_status)


def leakage(
    what: What,
    target: Targets,
    op: Op = None,
    strict: Annotated[bool, Option(help="Exit with 1 for `address` too.")] = False,
    opt: Level = "O2",
    compiler: CompilerName = None,
    core_option: CoreOptions = None,
    max_cycles: MaxCycles = None,
    only: Only = None,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    """Look for branches, cycle counts and addresses that depend on secrets."""
    build = build_choices(opt, compiler, core_option, max_cycles)
    selection = select(what, data, only)
    tasks = selection.tasks(target, operation=op, **build)
    made: list[Products] = []
    with progress_bar() as show:
        for candidate, task in tasks:
            show(task.title, len(made), len(tasks))
            made.append(leakage_task(candidate, task, op))
    if selection.submission is None:
        store_all(open_database(data), made)

    rows = [report.content for products in made for report in products.reports]
    columns = ("scheme", "implementation", "target", "operation", "verdict", "where")
    if as_json:
        print_json(rows)
    elif rows:
        why = [None if row["verdict"] == "none-found" else row["detail"] for row in rows]
        print_table(
            (*columns, "why"),
            [[*(row[c] for c in columns), text] for row, text in zip(rows, why, strict=True)],
        )
    for note in filter(None, (each.error or each.output.get("skipped") for each in made)):
        say(note)
    verdicts = {row["verdict"] for row in rows}
    if "none-found" in verdicts:
        say(f"none-found: {NONE_FOUND}")
    if any(each.error for each in made) or verdicts & {"timing", *(["address"] * strict)}:
        raise Exit(CheckFailed.exit_status)
    if not rows:
        raise Exit(BadInput.exit_status)
