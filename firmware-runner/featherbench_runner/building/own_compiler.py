"""A compiler of the user's own, or further flags for one of ours."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel

from ..system import launcher
from ..system.errors import BadInput
from ..targets.core import Compiler, Core
from .toolchain import Toolchain, version_of


class OwnCompiler(BaseModel):
    """Only someone at this machine can name one: no request to a server has this field."""

    path: str | None = None
    flags: tuple[str, ...] = ()
    family: str | None = None  # which of the core's compilers gives the other options

    @staticmethod
    def of(path: str | None, flags: tuple[str, ...], family: str | None) -> "OwnCompiler":
        if path is None:
            return OwnCompiler(flags=flags, family=family)
        if not (found := shutil.which(Path(path).expanduser())):
            raise BadInput(f"--cc: there is no program {path}.")
        found = str(Path(found).absolute())
        family = "clang" if "clang" in version_of(found) else "gcc"
        return OwnCompiler(path=found, flags=flags, family=family)

    def words(self) -> list[str]:
        """The options that name it on a command line."""
        words = ["--cc", self.path] if self.path else []
        words += ["--compiler", self.family] if self.family and not self.path else []
        return words + ([f"--cflags={' '.join(self.flags)}"] if self.flags else [])

    def toolchain(self, core: Core, level: str) -> Toolchain:
        """Its compiler has a name of its own, so that its figures never replace the usual ones."""
        ours = Toolchain.choose(core, self.family, level)
        compiler, name = ours.compiler, ours.compiler.name
        if self.path:
            _check_machine(self.path, ours)
            links_too = compiler.link[0] == compiler.compile[0]
            link = (self.path, *compiler.link[1:]) if links_too else compiler.link
            compiler = replace(compiler, compile=(self.path, *compiler.compile[1:]), link=link)
            numbers = re.findall(r"(?<= )\d+\.\d+\.\d+", version_of(self.path))
            name = " ".join(("own", name, *numbers[:1]))
        compiler = _with_float_abi(compiler, self.flags)
        compiler = replace(compiler, name=" ".join((name, *self.flags)))
        return replace(ours, compiler=compiler, last_flags=self.flags, own_words=(*self.words(),))


def _with_float_abi(compiler: Compiler, flags: tuple[str, ...]) -> Compiler:
    """The runtime and the C library must pass arguments as the user's code does."""
    given = [it for it in flags if it.startswith(("-mfloat-abi=", "-mfpu="))]
    if "-mfloat-abi=hard" not in given:
        return compiler

    def changed(command: tuple[str, ...]) -> tuple[str, ...]:
        return (*(it for it in command if not it.startswith("-mfloat-abi=")), *given)

    return replace(compiler, compile=changed(compiler.compile), link=changed(compiler.link))


def _check_machine(path: str, ours: Toolchain) -> None:
    def machine(program: str) -> str:
        return launcher.run([program, "-dumpmachine"], Path("/")).output.strip()

    if ours.compiler.name == "gcc" and shutil.which(program := ours.compiler.compile[0]):
        theirs = machine(path)
        if theirs.partition("-")[0] != machine(program).partition("-")[0]:
            raise BadInput(f"--cc: {path} builds for {theirs[:60]}, not for the {ours.core.title}.")
