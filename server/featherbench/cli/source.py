"""`source`: built-in implementations as a folder for firmware."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from .. import library
from .options import AsJson, ChipFile, Data, Megahertz
from .output import print_json, progress_bar, say


def source(
    what: Annotated[
        list[str],
        Argument(help="SCHEME/IMPLEMENTATION, or SCHEME for its fastest.", metavar="WHAT..."),
    ],
    output: Annotated[
        Path,
        Option(
            "--output", "-o", metavar="DIR", help="A new or empty folder, or an earlier output."
        ),
    ],
    target: Annotated[str, Option("--target", "-t", help="One core, chip or board.")] = "",
    mhz: Megahertz = None,
    chip_file: ChipFile = None,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    """Write built-in implementations as a folder that drops into firmware.

    With --json: {folder, files, implementations, warnings}.
    """
    with progress_bar() as show:
        written = library.source(
            what, target=target, output=output, mhz=mhz, chip_file=chip_file, progress=show
        )
    if as_json:
        print_json(asdict(written))
    else:
        names = ", ".join(written.implementations)
        print(f"Wrote {names} to {written.folder}. Its README.md says how to build it.")
    for warning in written.warnings:
        say(f"Warning: {warning}")
