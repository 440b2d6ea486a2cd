"""`calibrate`: a chip's model against the user's own board."""

from dataclasses import asdict
from typing import Unpack

from featherbench_runner.planning.on_board import Calibration

from .. import library
from .options import AsJson, ChipFile, Data, Megahertz, Targets, with_board_options
from .output import print_json, print_table, progress_bar, say


def describe_calibration(it: Calibration) -> str:
    settings = "".join(f", {name} {value}" for name, value in it.board.settings.items())
    return (
        f"Against your board at {it.mhz:g} MHz{settings}, over {len(it.rows)} implementations, the "
        f"model is off by {it.median_percent} % at the median and {it.worst_percent} % at worst."
    )


@with_board_options
def calibrate(
    target: Targets = "",
    mhz: Megahertz = None,
    chip_file: ChipFile = None,
    as_json: AsJson = False,
    data: Data = None,
    **board: Unpack[library.BoardOptions],
) -> None:
    """Run a fixed set on a board and on its model, and store the error.

    With --json: {target, mhz, board, median_percent, worst_percent, rows, warnings}.
    """
    with progress_bar() as show:
        found = library.calibrate(
            target, progress=show, mhz=mhz, chip_file=chip_file, data=data, **board
        )
    if as_json:
        print_json(asdict(found))
    else:
        rows = [
            [*list(asdict(row).values())[:-1], f"{row.error_percent:+} %"] for row in found.rows
        ]
        print_table(("scheme", "implementation", "modelled", "measured", "error"), rows)
    for text in (describe_calibration(found), *(f"Warning: {it}" for it in found.warnings)):
        say(text)
