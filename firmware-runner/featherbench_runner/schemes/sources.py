"""Which files of `crypto/` make an implementation on a core; docs/adding.md has the rule."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..building.program import SOURCE_SUFFIXES
from ..system import launcher
from ..system.cache import cached_file
from ..system.errors import CheckFailed
from ..system.files import digest_of, write_files

_GENERATOR_PREFIX = "gen_"


@dataclass(frozen=True)
class Component:
    folder: Path
    implementation: str


def _files_in(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.glob("[!.]*")
        if path.is_file() and path.suffix not in (".toml", ".md", ".v")
    )


def _unit_stem(path: Path) -> str | None:
    """The name under which a file is compiled, or None for headers and the like."""
    if path.suffix == ".py" and path.name.startswith(_GENERATOR_PREFIX):
        return path.stem.removeprefix(_GENERATOR_PREFIX)
    return path.stem if path.suffix in SOURCE_SUFFIXES else None


def _common_files(part: Component, architectures: Sequence[str]) -> list[Path]:
    """From folders such as `fast+small`, which serve only the cores that they have code for."""
    files = []
    for base in sorted(part.folder.glob("*+*")):
        tuned = _architecture_files(base, architectures)
        if tuned and part.implementation in base.name.split("+"):
            files += _files_in(base) + tuned
    return files


def _architecture_files(base: Path, architectures: Sequence[str]) -> list[Path]:
    """For the first architecture that has any: from folders that it shares, then from its own."""
    for name in architectures:
        shared = [folder for folder in sorted(base.glob("*+*")) if name in folder.name.split("+")]
        if files := [path for folder in (*shared, base / name) for path in _files_in(folder)]:
            return files
    return []


def select_files(
    components: Sequence[Component], architectures: Sequence[str]
) -> list[Path] | None:
    """The first component is the scheme's own. None if there is no source for the core."""
    wanted = components[0].implementation
    if not any((part.folder / wanted).is_dir() for part in components):
        return None
    chosen: dict[str, Path] = {}
    for part in reversed(components):
        is_own = part is components[0]
        base = part.folder / part.implementation
        portable = _files_in(part.folder) + _files_in(base)
        specific = _common_files(part, architectures) + _architecture_files(base, architectures)
        tuned = {_unit_stem(path) for path in base.glob("[!._]*/*")}
        has_fallback = any(_unit_stem(path) in tuned - {None} for path in portable)
        if tuned and not specific and (is_own or not has_fallback):
            return None
        for path in portable + specific:
            if is_own or path.name != "api.h":
                chosen[_unit_stem(path) or path.name] = path
    return list(chosen.values())


def read_flat(paths: Sequence[Path]) -> dict[str, bytes]:
    """The files by bare name, with each generator replaced by what it prints."""
    files = {path.name: path.read_bytes() for path in paths if path.suffix != ".py"}
    scripts = {path.name: path.read_bytes() for path in paths if path.suffix == ".py"}
    for path in paths:
        if path.suffix == ".py" and (stem := _unit_stem(path)):
            files[f"{stem}.S"] = _generate(path.name, scripts)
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
