"""Which files of `crypto/` make a build. The rule is in its README.md."""

import functools
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Literal

from ..building.program import SOURCE_SUFFIXES
from ..system import launcher
from ..system.cache import cached_file
from ..system.errors import BadInput, CheckFailed, unknown_name
from ..system.files import digest_of, write_files
from ..targets.core import cores
from ..targets.flash import TRAITS

REFERENCE = "ref"
TUNED = "tuned"  # the folder that all implementations but the reference share
_GENERATOR_PREFIX = "gen_"
_NEVER_BUILT = (".toml", ".md", ".v")

# A module is Python that only generators read: it is no part of the flat folder.
Role = Literal["compiled", "included", "generated", "module"]


@dataclass(frozen=True)
class Component:
    """A folder of `crypto/`, and which of its implementations a build takes."""

    folder: Path
    implementation: str


@dataclass(frozen=True)
class BuildFile:
    path: Path
    overrides: tuple[Path, ...]  # the files that also suit the core, in their order of precedence


def bare_name(path: Path) -> str:
    """Without its architectures: `mode.S` for `mode.avr.msp430.S`."""
    return path.name.partition(".")[0] + path.suffix


def role_of(path: Path) -> Role:
    """What a build does with the file."""
    if path.suffix == ".py":
        return "generated" if path.name.startswith(_GENERATOR_PREFIX) else "module"
    return "compiled" if path.suffix in SOURCE_SUFFIXES else "included"


def flat_name(path: Path) -> str:
    """The name that the compiler sees: the bare name, or that of a generator's output."""
    name = bare_name(path)
    if role_of(path) == "generated":
        return name.removeprefix(_GENERATOR_PREFIX).removesuffix(".py") + ".S"
    return name


@dataclass(frozen=True)
class _File:
    path: Path
    architectures: frozenset[str]  # none for a portable file
    is_source: bool
    slot: str  # a build has one file in each; `mode.c` and `mode.S` compete for the same

    @staticmethod
    @functools.cache  # a list of all schemes on all cores meets each name dozens of times
    def at(path: Path) -> "_File":
        is_source, name = role_of(path) in ("compiled", "generated"), flat_name(path)
        slot = name.partition(".")[0] if is_source else name
        return _File(path, frozenset(path.name.split(".")[1:-1]), is_source, slot)

    def ties_with(self, other: "_File") -> bool:
        ours, theirs = self.architectures, other.architectures
        return self.slot == other.slot and (ours == theirs or not ours.isdisjoint(theirs))


@functools.cache  # shared code is met by every scheme, on every target
def _files_in(place: Path, known: frozenset[str], holds_folders: bool = False) -> list[_File]:
    """Those of every architecture, so that a mistake shows whichever core is asked for."""
    files = []
    for path in sorted(place.iterdir()) if place.is_dir() else ():
        if path.name.startswith((".", "__pycache__")) or path.suffix in _NEVER_BUILT:
            continue
        if not path.is_dir():
            files.append(_File.at(path))
        elif not holds_folders:
            raise BadInput(
                f"{path} is a folder, which no build would read. "
                "An architecture goes in a file's name, as in rounds.avr.S."
            )
    for file in files:
        if unknown := file.architectures.difference(known):
            cause = unknown_name("architecture", min(unknown), sorted(known))
            raise BadInput(f"{file.path}: {cause}")
    for one, other in combinations(files, 2):
        if one.ties_with(other):
            where = " and ".join(sorted(one.architectures & other.architectures)) or "every core"
            raise BadInput(
                f"{one.path} and {other.path} both give {one.slot!r} for {where}. "
                "Rename or remove one."
            )
    return files


def _suited(files: Sequence[_File], architectures: Sequence[str]) -> list[_File]:
    """Those that a core can take, the best suited first."""
    tuned = [file for name in architectures for file in files if name in file.architectures]
    return tuned + [file for file in files if not file.architectures]


def _names_only_others(files: Sequence[_File], architectures: Sequence[str]) -> bool:
    named = {name for file in files for name in file.architectures}
    return bool(named) and named.isdisjoint(architectures)


def _lacks_code(files: Sequence[_File], architectures: Sequence[str]) -> bool:
    """Whether a folder's sources for other architectures have no counterpart for these."""
    tuned = {file.slot for file in files if file.is_source and file.architectures}
    portable = {file.slot for file in files if not file.architectures}
    return bool(tuned) and tuned.isdisjoint(portable) and _names_only_others(files, architectures)


@functools.cache
def _known_architectures() -> frozenset[str]:
    plain = (name for core in cores().values() for name in core.architectures)
    waiting = (name for core in cores().values() if core.fetch for name in core.architectures)
    return frozenset((*plain, *(f"{name}-{trait}" for name in waiting for trait in TRAITS)))


def choose_files(
    components: Sequence[Component], architectures: Sequence[str]
) -> list[BuildFile] | None:
    """The files of a build, or None if the implementation is not offered on such a core.

    Components and architectures come in their order of precedence, the scheme's own folder first.
    Raises `BadInput`, naming the files, for a tie or for an architecture that no core has.
    """
    known = _known_architectures().union(architectures)
    # A scheme may use another implementation of itself, which then comes before what they share.
    taken: dict[Path, list[str]] = {}
    for part in components:
        taken.setdefault(part.folder, []).append(part.implementation)

    defining: list[_File] = []  # the files that make it this implementation and no other
    is_complete = True
    rivals: dict[str, list[Path]] = {}
    for folder, implementations in taken.items():
        names = implementations if implementations == [REFERENCE] else [*implementations, TUNED]
        named = {name: _files_in(folder / name, known) for name in names}
        places = [*named.values(), _files_in(folder, known, holds_folders=True)]
        defining += named.get(components[0].implementation, [])
        is_complete &= not _lacks_code([file for place in places for file in place], architectures)
        for place in places:
            for file in _suited(place, architectures):
                rivals.setdefault(file.slot, []).append(file.path)
    if not is_complete or not defining or _names_only_others(defining, architectures):
        return None
    # A file that names two of the core's architectures is met twice.
    ranked = (dict.fromkeys(paths) for paths in rivals.values())
    return [BuildFile(first, tuple(rest)) for first, *rest in ranked]


def select_files(
    components: Sequence[Component], architectures: Sequence[str]
) -> list[Path] | None:
    """The paths alone of `choose_files`."""
    chosen = choose_files(components, architectures)
    return None if chosen is None else [file.path for file in chosen]


def read_flat(paths: Sequence[Path]) -> dict[str, bytes]:
    """The files by flat name, with each generator replaced by what it prints."""
    files = {flat_name(path): path.read_bytes() for path in paths if path.suffix != ".py"}
    scripts = {bare_name(path): path.read_bytes() for path in paths if path.suffix == ".py"}
    for path in paths:
        if role_of(path) == "generated":
            files[flat_name(path)] = _generate(bare_name(path), scripts)
    return files


def _generate(generator: str, scripts: Mapping[str, bytes]) -> bytes:
    def make() -> bytes:
        with launcher.scratch_folder() as folder:
            write_files(folder, scripts)
            finished = launcher.run([sys.executable, "-B", "-X", "utf8", generator], folder)
        if finished.status:
            raise CheckFailed(f"{generator} failed:\n{finished.output}")
        return finished.output.encode()

    return cached_file(("generated", generator, digest_of(scripts)), make).read_bytes()
