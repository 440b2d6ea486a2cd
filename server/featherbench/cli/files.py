"""`files`: what a built-in implementation is built from."""

from dataclasses import asdict
from typing import Annotated

from typer import Argument

from featherbench_runner.schemes.listing import list_builds
from featherbench_runner.targets.target import expanded, find_target

from ..library.arguments import named_targets
from .options import AsJson, ChipFile, Data, Megahertz, Targets
from .output import print_json, print_table, say


def files(
    what: Annotated[str, Argument(help="SCHEME or SCHEME/IMPLEMENTATION.", metavar="WHAT")],
    target: Targets = "",
    mhz: Megahertz = None,
    chip_file: ChipFile = None,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    """List the files of crypto/ that make a build, and its source digest.

    With --json: a list of {scheme, implementation, target, digest, files}; each file is {name,
    path, role, overrides}.
    """
    names, own_chip = named_targets(target, chip_file)
    found = (find_target(name, mhz, own_chip) for name in expanded(names))
    cores = {core.name: core for core in found}
    listings, gaps = list_builds(what, list(cores.values()))
    if as_json:
        print_json([asdict(listing) for listing in listings])
    for each in () if as_json else listings:
        print(f"{each.scheme}/{each.implementation} on {each.target}: digest {each.digest}")
        print_table(
            ("name", "role", "path in crypto/", "overrides"),
            ((it.name, it.role, it.path, "\n".join(it.overrides)) for it in each.files),
        )
    for gap in gaps:
        say(gap)
