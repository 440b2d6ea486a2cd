"""The targets, read from `cores/`."""

import functools
import importlib
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, Protocol, cast

from .device import Device, Image, Versions
from .errors import BadInput, unknown_name
from .paths import PACKAGE

Accuracy = Literal["exact", "modelled", "timed"]
HOST = "host"


class Backend(Protocol):
    def open_device(self, core: "Core", image: Image) -> Device: ...

    def versions(self, core: "Core") -> Versions: ...


@dataclass(frozen=True)
class Compiler:
    name: str
    compile: tuple[str, ...]
    link: tuple[str, ...]
    libraries: tuple[str, ...]
    packages: tuple[str, ...]  # Debian's


@dataclass(frozen=True)
class Core:
    name: str
    title: str
    order: int
    accuracy: Accuracy
    architectures: tuple[str, ...]
    pointer_bytes: int
    int_bytes: int
    flash: range
    ram: range
    compilers: Mapping[str, Compiler]
    offered_options: Mapping[str, str]  # variants of the core: name and description
    settings: Mapping[str, Any]  # the whole file, for keys that only the build or a backend reads
    options: tuple[str, ...] = ()  # the variants chosen

    @property
    def backend(self) -> Backend:
        module = importlib.import_module(f".backends.{self.settings['backend']}", __package__)
        return cast(Backend, module)

    def compiler(self, name: str | None = None) -> Compiler:
        if name is None:
            return next(iter(self.compilers.values()))
        if name not in self.compilers:
            raise unknown_name(f"compiler for {self.name}:", name, self.compilers)
        return self.compilers[name]

    def with_options(self, options: Iterable[str]) -> "Core":
        chosen = tuple(sorted(set(options)))
        for option in chosen:
            if not self.offered_options:
                raise BadInput(f"{self.name} has no core options.")
            if option not in self.offered_options:
                raise unknown_name(f"option of {self.name}:", option, self.offered_options)
        return replace(self, options=chosen)


def _read(name: str, data: dict[str, Any]) -> Core:
    def memory(key: str) -> range:
        return range(data[key]["start"], data[key]["start"] + data[key]["bytes"])

    return Core(
        name=name,
        title=data["title"],
        order=data["order"],
        accuracy=data["accuracy"],
        architectures=tuple(data["architectures"]),
        pointer_bytes=data["pointer_bytes"],
        int_bytes=data["int_bytes"],
        flash=memory("flash"),
        ram=memory("ram"),
        compilers={
            compiler: Compiler(compiler, **{key: tuple(value) for key, value in table.items()})
            for compiler, table in data["compilers"].items()
        },
        offered_options=data.get("options", {}),
        settings=data,
    )


@functools.cache
def cores() -> dict[str, Core]:
    files = (PACKAGE / "cores").glob("*.toml")
    found = [_read(file.stem, tomllib.loads(file.read_text())) for file in files]
    return {core.name: core for core in sorted(found, key=lambda core: core.order)}


def microcontrollers() -> list[Core]:
    return [core for core in cores().values() if core.name != HOST]


def find_core(name: str) -> Core:
    if name.lower() not in cores():
        raise unknown_name("target", name, cores())
    return cores()[name.lower()]
