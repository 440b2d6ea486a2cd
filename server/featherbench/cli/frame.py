"""`frame`: CCMP, GCMP or HD-CCMP on your own 802.11 frames."""

from typing import Annotated

from typer import Argument, Exit, Option

from featherbench_runner.building.toolchain import Toolchain
from featherbench_runner.measuring.compute import parse_hex
from featherbench_runner.schemes.sources import REFERENCE
from featherbench_runner.studies.wifi_frames import FrameKey, Refused
from featherbench_runner.system.errors import CheckFailed
from featherbench_runner.targets.core import HOST
from featherbench_runner.targets.target import find_target

from .options import AsJson, Data
from .output import print_json, say


def frame(
    cipher: Annotated[str, Argument(help="ccmp, gcmp, or the broken hd-ccmp.")],
    frames: Annotated[list[str], Argument(metavar="HEX...", help="Header and body, with no FCS.")],
    key: Annotated[str, Option(metavar="HEX", help="The temporal key.")],
    unprotect: Annotated[bool, Option("--unprotect", help="Check and decrypt instead.")] = False,
    key_id: Annotated[int, Option(min=0, max=3, help="The key's number in the header.")] = 0,
    last_number: Annotated[
        int, Option(min=0, max=2**48 - 1, help="The packet number before these.")
    ] = 0,
    target: Annotated[str, Option("--target", "-t", help="Where the code runs.")] = HOST,
    implementation: Annotated[str, Option(help="Of the cipher, such as fast.")] = REFERENCE,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    """Protect 802.11 frames in turn under one key, or check and decrypt them.

    With --json: a list of {hex, refused}.
    """
    given = [parse_hex(f"Frame {number}", text) for number, text in enumerate(frames, start=1)]
    toolchain = Toolchain.choose(find_target(target))
    rows: list[dict[str, str | None]] = []
    with FrameKey(
        cipher, implementation, toolchain, parse_hex("--key", key), key_id, last_number
    ) as installed:
        for number, each in enumerate(given, start=1):
            try:
                made = installed.unprotect(each) if unprotect else installed.protect(each)
                rows.append({"hex": made.hex(), "refused": None})
            except Refused as refusal:
                rows.append({"hex": None, "refused": str(refusal)})
                say(f"Frame {number}: {refusal}")
    if as_json:
        print_json(rows)
    else:
        print("\n".join(row["hex"] or "refused" for row in rows))
    if any(row["refused"] for row in rows):
        raise Exit(CheckFailed.exit_status)
