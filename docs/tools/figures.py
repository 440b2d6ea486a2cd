"""`npm run figures -- GROUP...`: measures groups of `featherbench bench`, and rewrites their tables
in the manual. Our goals stay out of those."""

import argparse
from collections.abc import Iterable

from blocks import DOCS, blocks_in, refilled, table

from featherbench.bench import GROUPS, OTHER_GROUPS, figures_of
from featherbench.bench.figure import Figure
from featherbench.cli.output import format_cell

REPEATING, TIMED = DOCS / "reference/figures.md", DOCS / "reference/speed.md"


def table_of(figures: Iterable[Figure]) -> str:
    rows = [(it.name, format_cell(it.measured), it.unit, it.rival, it.note) for it in figures]
    headings = ("What", "Figure:", "Unit", "Rival", "Note")
    kept = [column for column in range(len(headings)) if any(row[column] for row in rows)]
    return table([headings[it] for it in kept], ([row[it] for it in kept] for row in rows))


def repeating(figures: Iterable[Figure]) -> list[Figure]:
    """The models' errors are left out, since the page on trust has them."""
    return [it for it in figures if not it.is_timed and not it.is_model_error]


def record(group: str, with_times: bool) -> None:
    figures = list(figures_of(group))
    is_mixed = group in blocks_in(REPEATING.read_text(), "bench")
    placed = {REPEATING: repeating(figures)} if is_mixed else {}
    if with_times:
        placed[TIMED] = [it for it in figures if it.is_timed or not is_mixed]
    for page, rows in placed.items():
        page.write_text(refilled(page.read_text(), "bench", {group: table_of(rows)}.get))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="+", choices=(*GROUPS, *OTHER_GROUPS))
    parser.add_argument("--no-times", action="store_true", help="for a machine that is busy")
    given = parser.parse_args()
    for name in given.groups:
        record(name, not given.no_times)
