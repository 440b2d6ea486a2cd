"""Options that several commands share."""

from collections.abc import Callable, Mapping
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, TypeVar

from typer import Argument, Option

What = Annotated[
    str,
    Argument(
        help="SCHEME, SCHEME/IMPLEMENTATION, a folder, an archive, a file or upload:ID.",
        metavar="WHAT",
    ),
]
Targets = Annotated[
    str,
    Option(
        "--target",
        "-t",
        help="Cores, chips or boards, parted by commas; or 'cores', 'chips' or 'all' (five cores).",
    ),
]
Megahertz = Annotated[
    float | None, Option("--mhz", help="The clock in MHz; by default a chip's usual one, or 16.")
]
# A list, so that a second one is refused and does not silently replace the first.
ChipFile = Annotated[
    list[Path] | None,
    Option("--chip-file", help="The file of your own chip, which becomes a target."),
]
Op = Annotated[str | None, Option("--op", help="The operation; by default the scheme's main one.")]
Construction = Annotated[
    str | None,
    Option(
        "--profile",
        "--construction",
        help="How the KDF and the MIC are built: paper (ACE, SPIX and WAGE only) or generic.",
    ),
]
Level = Annotated[str, Option("--opt", help="The optimisation level: O2, Os or O3.")]
CompilerName = Annotated[
    str | None, Option("--compiler", help="gcc or clang; by default the core's own.")
]
CoreOptions = Annotated[
    list[str] | None, Option("--core-option", help="A variant of the core; see `list`.")
]
OutputBytes = Annotated[int | None, Option(help="The output to ask of an XOF; by default 64.")]
MaxCycles = Annotated[int | None, Option(min=1, max=10**11, help="The cycle limit of one call.")]
Only = Annotated[
    str | None, Option(help="Of your code, only this folder or this table of its settings.")
]
AsJson = Annotated[bool, Option("--json", help="Print data alone, as JSON.")]
Data = Annotated[
    Path | None,
    Option("--data", help="The data folder; by default $FEATHERBENCH_DATA or your own."),
]


def _one(value: str, meaning: str) -> object:
    return Annotated[str | None, Option(metavar=value, help=meaning)]


def _several(value: str, meaning: str, *names: str) -> object:
    return Annotated[list[str] | None, Option(*names, metavar=value, help=meaning)]


def _flag(name: str, meaning: str) -> object:
    return Annotated[bool, Option(name, help=meaning)]


_BUILD_OPTIONS = {
    "mhz": (Megahertz, None),
    "chip_file": (ChipFile, None),
    "opt": (Level, "O2"),
    "compiler": (CompilerName, None),
    "cc": (
        Annotated[str | None, Option("--cc", help="Your own GCC or clang.", metavar="PATH")],
        None,
    ),
    "cflags": (
        Annotated[str | None, Option(help="Further compiler flags for all that is measured.")],
        None,
    ),
    "define": (_several("NAME=VALUE", "A macro for your code.", "-D", "--define"), None),
    "include": (_several("DIR", "A folder of your code's headers.", "-I", "--include"), None),
    "function": (_one("CALL", "A call to measure, such as 'seal(@ctx, out:56, in:40, 40)'."), None),
    "setup": (_several("CALL", "A call that comes before --function.", "--setup"), None),
    "expect": (_one("HEX", "The function's outputs end to end, or else what it returns."), None),
    "header": (
        _several("FILE", "Declares the function, if no debug information does.", "--header"),
        None,
    ),
    "core_option": (CoreOptions, None),
    "max_cycles": (MaxCycles, None),
    "only": (Only, None),
    "data": (Data, None),
}
_BOARD_OPTIONS = {
    "board": (_one("HOST:PORT", "Run on the board behind this GDB server."), None),
    "overwrite_flash": (
        _flag("--overwrite-flash", "Allow erasing a part of the board's flash."),
        False,
    ),
    "boot_first": (
        _flag("--boot-first", "Let the board's own firmware set up its clock first."),
        False,
    ),
    "monitor": (
        _several("TEXT", "A command for the GDB server, after each reset.", "--monitor"),
        None,
    ),
}
_Command = TypeVar("_Command", bound=Callable[..., None])


def with_build_options(command: _Command) -> _Command:
    return _with_options(command, _BUILD_OPTIONS)


def with_board_options(command: _Command) -> _Command:
    return _with_options(command, _BOARD_OPTIONS)


def with_build_and_board_options(command: _Command) -> _Command:
    return _with_options(command, _BUILD_OPTIONS | _BOARD_OPTIONS)


def _with_options(command: _Command, options: Mapping[str, tuple[object, object]]) -> _Command:
    """Shows Typer the options that the command takes as its last, `**` parameter."""
    *own, _ = signature(command).parameters.values()
    shared = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
        for name, (annotation, default) in options.items()
    ]
    command.__signature__ = Signature([*own, *shared])  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in (*own, *shared)}
    return command
