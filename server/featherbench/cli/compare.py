"""`compare`: what changed between two outputs of `run --json`."""

import math
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from featherbench_runner.errors import BadInput, CheckFailed

from ..comparison import METRICS, Change, compare_runs, read_run
from .options import AsJson, Data
from .output import markdown_table, print_json, print_table, say

_HEADINGS = ("implementation", "target", "operation", "bytes", "cycles", "flash", "RAM", "")


def _cell(change: Change, metric: str) -> str:
    old, new, percent = (
        (change.old or {}).get(metric),
        (change.new or {}).get(metric),
        change.percent.get(metric),
    )
    if old is None or new is None or old == new:
        return f"{new if new is not None else old:,}"
    return f"{old:,} → {new:,}" + ("" if percent is None else f" ({percent:+.2f} %)")


def _row(change: Change) -> list[str]:
    lengths = f"{change.message_bytes:,}" + (
        f" + {change.ad_bytes:,} AD" if change.ad_bytes else ""
    )
    note = (
        "REGRESSION"
        if change.is_regression
        else ""
        if change.status == "compared"
        else change.status
    )
    names = (f"{change.scheme}/{change.implementation}", change.target, change.operation, lengths)
    return [*names, *(_cell(change, metric) for metric in METRICS), note]


def compare(
    old: Path,
    new: Path,
    fail_above: Annotated[
        float | None,
        Option(
            min=0,
            metavar="PERCENT",
            help="Exit with 1 if cycles, flash or RAM grew by more, or a figure is gone.",
        ),
    ] = None,
    markdown: Annotated[
        bool, Option("--markdown", help="Print a table for a pull request.")
    ] = False,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    """Compare two outputs of `run --json`."""
    if fail_above is not None and not math.isfinite(fail_above):
        raise BadInput("--fail-above takes a percentage, such as 2.")
    changes = compare_runs(read_run(old), read_run(new), fail_above)
    if as_json:
        print_json([asdict(change) for change in changes])
    elif markdown:
        print(markdown_table(_HEADINGS, [_row(change) for change in changes]))
    else:
        print_table(_HEADINGS, [_row(change) for change in changes])
    if regressions := sum(change.is_regression for change in changes):
        say(f"{regressions} of {len(changes)} figures grew by over {fail_above:g} %, or are gone.")
        raise Exit(CheckFailed.exit_status)
