"""`bench`: the manual's figures as they are now, beside the project's goals."""

from dataclasses import asdict
from typing import Annotated

from typer import Argument, Exit, Option

from featherbench_runner.system.errors import CheckFailed, ToolMissing, unknown_name

from ..bench import GROUPS, OTHER_GROUPS, figures_of
from ..bench.figure import Figure
from .options import AsJson, Data
from .output import format_cell, markdown_table, print_json, print_table, say


def _measure(group: str) -> list[Figure]:
    figures: list[Figure] = []
    try:
        for figure in figures_of(group):
            say(f"{group}: {figure.name}: {format_cell(figure.measured)} {figure.unit}")
            figures.append(figure)
    except (CheckFailed, ToolMissing) as problem:
        figures.append(Figure("The rest of this group", "", None, 0, note=str(problem)))
    return figures


def _table(figures: list[Figure]) -> tuple[list[str], list[list[object]]]:
    if all(f.target is None for f in figures):
        return ["what", "now", "unit", "rival", "note"], [
            [f.name, f.measured, f.unit, f.rival, f.note] for f in figures
        ]
    signs, verdicts = {"lower": "≤", "higher": "≥"}, {True: "met", False: "MISSED", None: ""}
    return ["what", "now", "", "goal", "unit", "", "rival", "note"], [
        [f.name, f.measured, signs[f.better], f.target, f.unit, verdicts[f.is_met], f.rival, f.note]
        for f in figures
    ]


def bench(
    groups: Annotated[
        list[str] | None,
        Argument(help=f"By default {', '.join(GROUPS)}; also {', '.join(OTHER_GROUPS)}."),
    ] = None,
    strict: Annotated[bool, Option(help="Exit with 1 if a goal is missed.")] = False,
    markdown: Annotated[bool, Option("--markdown", help="Print the tables as Markdown.")] = False,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    """Measure the manual's figures, beside the project's goals. Times depend on the machine.

    With --json: a list of {group, name, measured, unit, rival, target, met}, where `target` is the
    goal.
    """
    for group in groups or ():
        if group not in (*GROUPS, *OTHER_GROUPS):
            raise unknown_name("group", group, (*GROUPS, *OTHER_GROUPS))
    found = {group: _measure(group) for group in groups or GROUPS}
    if as_json:
        print_json(
            [{"group": g, **asdict(f), "met": f.is_met} for g, each in found.items() for f in each]
        )
    for group, figures in () if as_json else found.items():
        headings, rows = _table(figures)
        if markdown:
            print(f"## {group}\n\n{markdown_table(headings, rows)}\n")
        else:
            print_table(headings, rows, group)
    if strict and any(figure.is_met is False for figures in found.values() for figure in figures):
        raise Exit(CheckFailed.exit_status)
