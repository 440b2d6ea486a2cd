"""The cores, read from `cores/`."""

import functools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import Field, NonNegativeInt, PositiveInt

from ..system.errors import BadInput, unknown_name
from ..system.tables import Table, read_toml, validated

HOST = "host"
CORE_FILES = Path(__file__).with_name("cores")


class _Memory(Table):
    start: NonNegativeInt
    bytes: PositiveInt


class _Commands(Table):
    compile: tuple[str, ...] = Field(min_length=1)
    link: tuple[str, ...] = Field(min_length=1)
    libraries: tuple[str, ...]
    packages: tuple[str, ...]


class Simulator(Table):
    name: str  # a module of backends/
    model: str = ""  # that backend's own name for the core


class _Option(Table):
    summary: str
    timing: dict[str, Any] = Field(default_factory=dict)


class _CoreFile(Table):
    title: str
    order: int
    isa: str
    architectures: tuple[str, ...]
    pointer_bytes: PositiveInt
    int_bytes: PositiveInt
    flash: _Memory
    ram: _Memory
    ram_link_offset: NonNegativeInt = 0
    unaligned_access: bool = False
    sections: str | None = None
    runtime: tuple[str, ...] = ()
    simulator: Simulator
    timing: dict[str, Any] = Field(default_factory=dict)
    options: dict[str, _Option] = Field(default_factory=dict)
    compilers: dict[str, _Commands] = Field(min_length=1)


@dataclass(frozen=True)
class Compiler:
    name: str
    compile: tuple[str, ...]
    link: tuple[str, ...]
    libraries: tuple[str, ...]
    packages: tuple[str, ...]  # Debian's


@dataclass(frozen=True)
class Core:
    """A processor and its memories. It is only data: any backend that can run it may be asked."""

    name: str
    file: Path
    title: str
    order: int
    isa: str  # a package of isa/
    architectures: tuple[str, ...]  # whose tuned code it runs, the best suited first
    pointer_bytes: int
    int_bytes: int
    flash: range
    ram: range
    ram_link_offset: int  # what the linker adds to a RAM address
    unaligned_access: bool
    sections: str | None  # the linker script without MEMORY, in its instruction set's harness/
    runtime: tuple[str, ...]  # start-up code and library routines, there too
    simulator: Simulator  # the backend that runs it when no other is named
    timing: Mapping[str, Any]  # its instruction set gives the keys their meaning
    option_timing: Mapping[str, Mapping[str, Any]]  # what each option changes in it
    compilers: Mapping[str, Compiler]
    offered_options: Mapping[str, str]  # variants of the core: name and description
    options: tuple[str, ...] = ()  # the variants chosen

    def compiler(self, name: str | None = None) -> Compiler:
        """The named compiler, or the first. Raises `BadInput` for one that the core lacks."""
        if name is None:
            return next(iter(self.compilers.values()))
        if name not in self.compilers:
            raise unknown_name(f"compiler for {self.name}:", name, self.compilers)
        return self.compilers[name]

    def with_options(self, options: Iterable[str]) -> "Core":
        """The variant with just these options. Raises `BadInput` for one that it lacks."""
        chosen = tuple(sorted(set(options)))
        for option in chosen:
            if not self.offered_options:
                raise BadInput(f"{self.name} has no core options.")
            if option not in self.offered_options:
                raise unknown_name(f"option of {self.name}:", option, self.offered_options)
        return replace(self, options=chosen)


def read_core(file: Path) -> Core:
    """Raises `BadInput` with the key that is missing, misspelt or impossible."""
    table = validated(_CoreFile, read_toml(file), file)
    fields = dict(table)
    for key, memory in (("flash", table.flash), ("ram", table.ram)):
        fields[key] = range(memory.start, memory.start + memory.bytes)
    fields["compilers"] = {name: Compiler(name, **dict(it)) for name, it in table.compilers.items()}
    options = fields.pop("options")
    return Core(
        name=file.stem,
        file=file,
        offered_options={name: option.summary for name, option in options.items()},
        option_timing={name: option.timing for name, option in options.items()},
        **fields,
    )


@functools.cache
def cores() -> dict[str, Core]:
    """Every core and the host, by name, in the order of lists."""
    found = [read_core(file) for file in CORE_FILES.glob("*.toml")]
    return {core.name: core for core in sorted(found, key=lambda core: core.order)}


def microcontrollers() -> list[Core]:
    """The cores without the host."""
    return [core for core in cores().values() if core.name != HOST]


def find_core(name: str) -> Core:
    """In any letter case. Raises `BadInput` with the nearest name."""
    if name.lower() not in cores():
        raise unknown_name("target", name, cores())
    return cores()[name.lower()]
