"""`compute` and `profile`: a closer look at one call."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Annotated, Unpack

from typer import Option

from featherbench_runner.measuring.profile import FunctionCost, InstructionCost, LineCost
from featherbench_runner.planning.matrix import DEFAULT_MESSAGE_BYTES

from .. import library
from .options import AsJson, Construction, Op, OutputBytes, Targets, What, with_build_options
from .output import conclude, print_json, print_table

_Cost = FunctionCost | LineCost | InstructionCost


@with_build_options
def compute(
    what: What,
    target: Annotated[str, Option("--target", "-t", help="One core, chip or board, or host.")] = "",
    op: Op = None,
    profile: Construction = None,
    key: Annotated[str, Option(metavar="HEX", help="The key, if the operation takes one.")] = "",
    nonce: Annotated[
        str, Option(metavar="HEX", help="The nonce, if the operation takes one.")
    ] = "",
    ad_hex: Annotated[
        str, Option(metavar="HEX", help="Associated data, or an XOF's customisation string.")
    ] = "",
    message_hex: Annotated[
        str,
        Option(
            metavar="HEX",
            help="The message; to decrypt, ciphertext and tag; to agree, a public key.",
        ),
    ] = "",
    signature: Annotated[str, Option(metavar="HEX", help="For --op verify.")] = "",
    output_bytes: OutputBytes = None,
    as_json: AsJson = False,
    **build: Unpack[library.BuildOptions],
) -> None:
    """Run one operation on your own bytes on a target.

    With --json: {output} in hex.
    """
    computed = library.compute(
        what,
        target,
        op=op,
        profile=profile,
        key=key,
        nonce=nonce,
        ad_hex=ad_hex,
        message_hex=message_hex,
        signature=signature,
        output_bytes=output_bytes,
        **build,
    )
    if as_json:
        print_json(asdict(computed))
        return
    print("The signature is valid." if signature else computed.output)
    for name, output in computed.other_outputs.items():
        print(f"{name}: {output}")


def _print_profile(found: library.Profile, top: int) -> None:
    def share(cycles: int) -> str:
        return f"{100 * cycles / found.cycles:.1f} %"

    def show(names: Sequence[str], rows: Iterable[tuple[_Cost, list[object]]]) -> None:
        """With a column of stalls where the flash made any."""
        stalls = slice(bool(found.stall_cycles))
        if cells := [[*row, *[cost.stall_cycles][stalls]] for cost, row in rows]:
            print_table((*names, *["stalls"][stalls]), cells)

    title = f"{found.scheme}/{found.implementation} on {found.target}: "
    title += f"{found.operation}, {found.message_bytes:,} bytes, {found.cycles:,} cycles"
    title += f", {found.stall_cycles:,} of them waiting for flash" if found.stall_cycles else ""
    print(f"{title} ({found.accuracy})")
    show(
        ("function", "calls", "cycles", "share"),
        ((it, [it.name, it.calls, it.cycles, share(it.cycles)]) for it in found.functions[:top]),
    )
    show(
        ("line", "cycles", "share"),
        ((it, [f"{it.file}:{it.line}", it.cycles, share(it.cycles)]) for it in found.lines[:top]),
    )
    if routines := found.routines[:top]:
        print_table(
            ("line", "calls the routine", "cycles there", "share"),
            [(f"{it.file}:{it.line}", it.routine, it.cycles, share(it.cycles)) for it in routines],
        )
    dearest = sorted(found.instructions, key=lambda each: -each.cycles)[:top]
    show(
        ("address", "instruction", "function", "runs", "cycles"),
        ((it, [f"{it.address:#x}", it.text, it.function, it.count, it.cycles]) for it in dearest),
    )


@with_build_options
def profile(
    what: What,
    target: Targets = "",
    op: Op = None,
    construction: Construction = None,
    message: Annotated[int, Option(help="The message's length in bytes.")] = DEFAULT_MESSAGE_BYTES,
    ad: Annotated[int, Option(help="The length of the associated data.")] = 0,
    output_bytes: OutputBytes = None,
    top: Annotated[int, Option(min=1, help="Rows in each table; JSON has all.")] = 12,
    as_json: AsJson = False,
    **build: Unpack[library.BuildOptions],
) -> None:
    """Show the cycles of each function, source line and instruction.

    With --json: a list of {cycles, stall_cycles, functions, lines, routines, instructions, calls}.
    """
    rows = library.profile(
        what,
        target,
        op=op,
        profile=construction,
        message=message,
        ad=ad,
        output_bytes=output_bytes,
        allow_empty=True,
        **build,
    )
    if as_json:
        print_json(rows.as_json())
    for found in () if as_json else rows:
        _print_profile(found, top)
    conclude(rows)
