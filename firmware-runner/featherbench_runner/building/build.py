"""Compiles and links a program for a core. Images are cached by content."""

import functools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..system import launcher
from ..system.cache import cached_file
from ..system.errors import CheckFailed, DoesNotFit, unknown_name
from ..system.files import digest_of, read_files, write_files
from ..system.paths import PACKAGE
from ..system.sandbox import Sandbox
from ..targets.core import Compiler, Core
from .elf import read_image
from .image import Image
from .program import SOURCE_SUFFIXES, Program

LEVELS = ("O2", "Os", "O3")
COMPILE_SECONDS = 120
HARNESS_FOLDER = "_harness"
_COMMON_FLAGS = ("-gdwarf-4", "-ffunction-sections", "-fdata-sections")
_CXX_FLAGS = ("-std=gnu++14", "-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics")
_SHOWN_LINES = 12


class BuildFailed(CheckFailed):
    def __init__(self, message: str, output: str = "") -> None:
        super().__init__(message)
        self.output = output


@dataclass(frozen=True)
class Toolchain:
    core: Core
    compiler: Compiler
    level: str

    @staticmethod
    def choose(core: Core, compiler: str | None = None, level: str = LEVELS[0]) -> "Toolchain":
        return Toolchain(core, core.compiler(compiler), find_level(level))

    @property
    def version(self) -> str:
        name = self.compiler.compile[0]
        return _version(launcher.require(name, self.compiler.packages))

    @property
    def flags(self) -> tuple[str, ...]:
        return (*self.compiler.compile[1:], f"-{self.level}", *_COMMON_FLAGS)


def find_level(name: str) -> str:
    """In any letter case, with or without its dash. Raises `BadInput`."""
    by_spelling = {level.lower(): level for level in LEVELS}
    if (level := by_spelling.get(name.lstrip("-").lower())) is None:
        raise unknown_name("compiler level", name, LEVELS)
    return level


@functools.cache
def _version(program: str) -> str:
    return launcher.run([program, "--version"], Path("/")).output.partition("\n")[0]


def harness_files(core: Core) -> dict[str, bytes]:
    """The core's start-up code and runtime routines, with all else in their folders."""
    files = read_files(PACKAGE / "isa" / core.isa / "harness")
    return {_in_harness(core, name): content for name, content in files.items()}


def _in_harness(core: Core, name: str) -> str:
    return f"{HARNESS_FOLDER}/{core.isa}/{name}"


def build(program: Program, toolchain: Toolchain, entries: Sequence[str]) -> Image:
    """Only what `entries` reach is linked, and so only that counts as flash."""
    core = toolchain.core
    harness = harness_files(core)
    key = (
        *(program.digest, tuple(entries), digest_of(harness), program.link_flags),
        [(unit, program.flags_for(unit)) for unit in (*program.units, *program.optional_units)],
        *(toolchain.version, toolchain.flags, toolchain.compiler, core.flash, core.ram),
        core.runtime,
    )
    elf = cached_file(key, lambda: _make(program, toolchain, entries, harness))
    image = read_image(elf, core, program.untrusted)
    if missing := [entry for entry in entries if entry not in image.symbols]:
        raise BuildFailed(f"{program.name} does not define {' or '.join(missing)}.")
    return image


def _make(
    program: Program, toolchain: Toolchain, entries: Sequence[str], harness: Mapping[str, bytes]
) -> bytes:
    core, compiler = toolchain.core, toolchain.compiler
    launcher.require(compiler.link[0], compiler.packages)
    runtime = [_in_harness(core, name) for name in core.runtime]
    with launcher.scratch_folder() as folder:
        write_files(folder, {**program.files, **harness})
        objects: list[str] = []
        for unit in (*runtime, *program.units, *program.optional_units):
            flags = () if unit in runtime else program.flags_for(unit)
            command = [*compile_command(toolchain, unit, folder), *flags, "-c", f"./{unit}"]
            command += ["-o", output := f"_{len(objects)}.o"]
            try:
                run_tool(command, folder, program.untrusted, f"{unit} does not compile")
            except BuildFailed:
                if unit not in program.optional_units:
                    raise
            else:
                objects.append(output)

        link = [*compiler.link, *program.link_flags]
        link += [word for entry in entries for word in ("-u", entry)]
        if core.sections:
            script = _memory_map(core) + harness[_in_harness(core, core.sections)].decode()
            (folder / "_link.ld").write_text(script)
            link += ["-T", "_link.ld"]
        link += ["-o", "_image.elf", *objects, *compiler.libraries]
        try:
            run_tool(link, folder, program.untrusted, "The program does not link")
        except BuildFailed as failure:
            raise _overflow(failure.output, program, core) or failure from None
        return (folder / "_image.elf").read_bytes()


def compile_command(toolchain: Toolchain, unit: str, folder: Path) -> list[str]:
    """The compiler and its flags for that file's language, without input or output."""
    command = [toolchain.compiler.compile[0], *toolchain.flags, f"-fdebug-prefix-map={folder}=."]
    if unit.endswith((".cc", ".cpp")):
        return [*command, *_CXX_FLAGS]
    assert unit.endswith(SOURCE_SUFFIXES)
    return command


def run_tool(command: Sequence[str], folder: Path, untrusted: bool, failure: str) -> str:
    """Its output; or `BuildFailed`, whose message starts with `failure`."""
    if untrusted:
        launcher.require_sandbox()
    sandbox = Sandbox() if untrusted else None
    try:
        finished = launcher.run(command, folder, seconds=COMPILE_SECONDS, sandbox=sandbox)
    except launcher.TimedOut:
        raise BuildFailed(f"{failure} within the limit of {COMPILE_SECONDS} s.") from None
    output = finished.output.replace(f"{folder}/", "")
    if finished.status == 0:
        return output
    if re.search(r"out of memory|memory exhausted|bad_alloc|failed to allocate", output, re.I):
        raise BuildFailed(f"{failure} within the limit of 2 GiB of memory.", output)
    raise BuildFailed(f"{failure}:\n{_telling_lines(output)}", output)


def _telling_lines(output: str) -> str:
    lines = [line[:300].removeprefix("./") for line in output.splitlines()]
    lines = [line for line in lines if "unrecognized command" not in line]
    first = next((i for i, line in enumerate(lines) if re.search("error|undefined", line, re.I)), 0)
    return "\n".join(lines[first : first + _SHOWN_LINES])


def _memory_map(core: Core) -> str:
    ram_start = core.ram.start + core.ram_link_offset
    return (
        f"MEMORY {{\n  FLASH (rx) : ORIGIN = {core.flash.start}, LENGTH = {len(core.flash)}\n"
        f"  RAM (rw) : ORIGIN = {ram_start}, LENGTH = {len(core.ram)}\n}}\n"
    )


def _overflow(output: str, program: Program, core: Core) -> DoesNotFit | None:
    for region, name, size in (("FLASH", "flash", len(core.flash)), ("RAM", "RAM", len(core.ram))):
        if excesses := re.findall(rf"region .{region}.:? overflowed by (\d+) bytes", output):
            needed = size + max(map(int, excesses))
            return DoesNotFit(
                f"{program.name} needs {needed:,} bytes of {name}; the {core.title} has {size:,}."
            )
    return None
