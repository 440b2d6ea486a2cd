"""A scheme's Verilog, from the `verilog/` folder that has its `design.toml`."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ..system import conda, launcher
from ..system.errors import BadInput, CheckFailed
from ..system.paths import asset

BENCH = "bench.v"
TOOLS = "fpga"  # the conda-forge pins
_TOOL_SECONDS = 1800


@dataclass(frozen=True)
class Design:
    scheme: str
    title: str
    top: str
    interface: Literal["block", "ccm"]
    sources: Mapping[str, bytes]
    bench: bytes
    cores: int
    offered_cores: tuple[int, ...]

    @property
    def parameters(self) -> dict[str, int]:
        return {"CORES": self.cores} if len(self.offered_cores) > 1 else {}


def design_names() -> list[str]:
    return sorted(file.parents[1].name for file in asset("crypto").glob("*/verilog/design.toml"))


def find_design(scheme: str, cores: int = 1) -> Design:
    if (scheme := scheme.lower()) not in design_names():
        raise BadInput(
            f"There is no Verilog for {scheme[:80]!r}, only for {', '.join(design_names())}."
        )
    folder = asset("crypto") / scheme / "verilog"
    table = tomllib.loads((folder / "design.toml").read_text())
    offered = tuple(table.get("cores", [1]))
    if cores not in offered:
        raise BadInput(
            f"{scheme} can have {' or '.join(map(str, offered))} AES core(s), not {cores}."
        )
    sources = {file.name: file.read_bytes() for file in sorted(folder.glob("*.v"))}
    bench = sources.pop(BENCH)
    for used in table.get("uses", ()):
        sources |= find_design(used).sources
    return Design(
        scheme, table["title"], table["top"], table["interface"], sources, bench, cores, offered
    )


def run_tool(program: str, *arguments: str, folder: Path) -> str:
    tools = conda.prefix(TOOLS) / "bin"
    env = {"PATH": f"{tools}:{os.environ.get('PATH', '')}"}
    return checked([str(tools / program), *arguments], folder, env)


def checked(command: list[str], folder: Path, env: Mapping[str, str]) -> str:
    name = Path(command[0]).name
    try:
        finished = launcher.run(command, folder, seconds=_TOOL_SECONDS, env=env)
    except launcher.TimedOut:
        raise CheckFailed(f"{name} did not end within {_TOOL_SECONDS} s.") from None
    if finished.status:
        raise CheckFailed(f"{name} failed:\n{finished.output[-1500:]}")
    return finished.output
