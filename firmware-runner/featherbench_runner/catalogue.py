"""The built-in schemes, read from the folders of `crypto/`."""

import functools
import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from .core import Core
from .errors import BadInput, NotForThisCore, unknown_name
from .paths import asset
from .program import SOURCE_SUFFIXES, Kind, Program, Sizes
from .sources import Component, read_flat, select_files

REFERENCE = "ref"
# NIST standard; NIST candidate, not selected; another body's standard; research; broken.
Standing = Literal["standard", "candidate", "other-standard", "research", "broken"]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Starts(_Table):
    """The first byte of each input of the known-answer text, which then counts upwards."""

    key: int = 0
    nonce: int = 0
    message: int = 0
    ad: int = 0


class PinnedVectors(_Table):
    sha256: str
    official: bool = False
    starts: Starts = Starts()
    # Message lengths at which this scheme has edges of its own, checked before each measurement.
    edge_lengths: tuple[int, ...] = ()


class Permutation(_Table):
    state_bytes: int
    steps: int
    cell_bits: int = 8


class BoundTerm(_Table):
    """`factor * q**messages * l**blocks / 2**bits`, for q messages of l blocks each."""

    factor: float = 1
    messages: int = 0
    blocks: int = 0
    bits: int


class MacSecurity(_Table):
    """Bounds on the chance that one forgery succeeds, if the cipher or permutation is ideal."""

    construction: str
    block_bytes: int
    length_blocks: int = 0  # blocks that the MAC adds to each message
    most_blocks: int | None = None  # past this many, a new hash key stops the bound from growing
    forgery: tuple[BoundTerm, ...]
    forgery_with_repeated_nonces: tuple[BoundTerm, ...] | None = None  # None: it takes no nonce
    repeated_nonce: str
    caveat: str | None = None


class Implementation(_Table):
    summary: str
    uses: tuple[str, ...] = ()


class Scheme(_Table):
    name: str
    folder: Path
    title: str
    kind: Kind
    standing: Standing
    designers: str
    summary: str
    security_bits: int | None = None  # as the designers claim it
    data_limit: str | None = None
    colour: int | None = None  # a place in the charts' palette, and the order in lists
    aliases: tuple[str, ...] = ()  # its folder names in NIST submissions and in SUPERCOP
    uses: tuple[str, ...] = ()
    vectors: PinnedVectors
    permutation: Permutation | None = None
    mac: MacSecurity | None = None
    implementations: dict[str, Implementation]

    @property
    def sizes(self) -> Sizes:
        return self._sizes([(self.folder / "api.h").read_bytes()])

    def _sizes(self, headers: Iterable[bytes]) -> Sizes:
        defines = re.findall(r"#define\s+(CRYPTO_\w+)\s+(\d+)\b", b"\n".join(headers).decode())
        macros = {name: int(value) for name, value in defines}
        if self.permutation is None:
            return Sizes.from_macros(macros)
        return Sizes.from_macros(macros, self.permutation.state_bytes, self.permutation.cell_bits)

    def _files(self, implementation: str, core: Core) -> list[Path] | None:
        if implementation not in self.implementations:
            what = f"implementation of {self.name}:"
            raise unknown_name(what, implementation, self.implementations)
        components = [Component(self.folder, implementation)]
        for used in (*self.implementations[implementation].uses, *self.uses, "shared/interface"):
            folder, _, pinned = used.partition(":")
            components.append(Component(self.folder.parent / folder, pinned or implementation))
        return select_files(components, core.architectures)

    def offered_on(self, core: Core) -> list[str]:
        return [name for name in self.implementations if self._files(name, core) is not None]

    def not_for(self, implementation: str, core: Core) -> str | None:
        if self._files(implementation, core) is not None:
            return None
        others = ", ".join(self.offered_on(core))
        return f"{self.name}/{implementation} has no source for {core.name}, which has: {others}."

    def program(self, implementation: str, core: Core) -> Program:
        paths = self._files(implementation, core)
        if paths is None:
            raise NotForThisCore(self.not_for(implementation, core))
        files = read_flat(paths)
        return Program(
            scheme=self.name,
            implementation=implementation,
            interface=self.kind,
            sizes=self._sizes([files["api.h"], files.get("context.h", b"")]),
            files=files,
            units=tuple(sorted(name for name in files if name.endswith(SOURCE_SUFFIXES))),
        )


def read_scheme(folder: Path) -> Scheme:
    file = folder / "scheme.toml"
    try:
        data = tomllib.loads(file.read_text(encoding="utf-8-sig"))
        return Scheme(name=folder.name, folder=folder, **data)
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"{file}: {error}") from error
    except ValidationError as error:
        first = error.errors()[0]
        raise BadInput(f"{file}: {'.'.join(map(str, first['loc']))}: {first['msg']}") from error


@functools.cache
def schemes() -> dict[str, Scheme]:
    found = [read_scheme(file.parent) for file in asset("crypto").glob("*/scheme.toml")]
    found.sort(key=lambda scheme: (scheme.colour is None, scheme.colour, scheme.name))
    return {scheme.name: scheme for scheme in found}


def find_scheme(name: str) -> Scheme:
    if name.lower() not in schemes():
        raise unknown_name("scheme", name, schemes())
    return schemes()[name.lower()]
