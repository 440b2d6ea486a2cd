"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from featherbench_runner.errors import BadInput

What = Annotated[
    str,
    Argument(
        help="SCHEME, SCHEME/IMPLEMENTATION, a folder, an archive, or upload:ID.", metavar="WHAT"
    ),
]
Targets = Annotated[
    str, Option("--target", "-t", help="Targets, parted by commas, or 'all' five cores.")
]
Op = Annotated[str | None, Option("--op", help="The operation; by default the scheme's main one.")]
KeyProfile = Annotated[
    str | None, Option("--profile", help="Of the KDF and MIC: paper (ACE, SPIX, WAGE) or generic.")
]
Level = Annotated[str, Option("--opt", help="The compiler's level: O2, Os or O3.")]
CompilerName = Annotated[
    str | None, Option("--compiler", help="gcc or clang; by default the core's own.")
]
CoreOptions = Annotated[
    list[str] | None, Option("--core-option", help="A variant of the core; see `list`.")
]
MaxCycles = Annotated[int | None, Option(min=1, max=10**11, help="The cycle limit of one call.")]
Only = Annotated[str | None, Option(help="Of an archive, only the implementations in this folder.")]
AsJson = Annotated[bool, Option("--json", help="Print data alone, as JSON.")]
Data = Annotated[
    Path | None,
    Option("--data", help="The data folder; by default $FEATHERBENCH_DATA or your own."),
]


def split(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def numbers(option: str, text: str) -> list[int]:
    try:
        return [int(part) for part in split(text) or [""]]
    except ValueError:
        raise BadInput(f"{option} takes whole numbers parted by commas, not {text!r}.") from None
