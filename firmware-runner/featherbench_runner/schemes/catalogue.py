"""The built-in schemes, read from the folders of `crypto/`."""

import functools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import field_validator

from ..building.program import SOURCE_SUFFIXES, Program, Sizes
from ..kinds import find_kind
from ..kinds.common.vector import Starts
from ..system.errors import BadInput, NotForThisCore, unknown_name
from ..system.paths import asset
from ..system.tables import Table, read_toml, validated
from ..targets.core import Core
from .header_sizes import crypto_macros
from .security import BoundTerm as BoundTerm
from .security import MacSecurity as MacSecurity
from .security import Security
from .security import Standing as Standing
from .sources import REFERENCE, TUNED, BuildFile, Component, choose_files, read_flat


class HardCase(Table):
    """Inputs that a public-key scheme must get right, and that no seed would give. Each is hex that
    is laid over the same field of a valid record."""

    operation: str  #: The operation that takes these inputs.
    note: str  #: What is special about the case.
    key: str = ""  #: Hex that is laid over the key of a valid record.
    nonce: str = ""  #: The same for its nonce.
    message: str = ""  #: The same for its message.
    ad: str = ""  #: The same for its associated data.
    at: int = 0  #: The byte at which that hex starts.
    refused: bool = False  #: The scheme must refuse the case.
    always: bool = False  #: It is tried before each measurement, and not only by `verify`.


class PinnedVectors(Table):
    sha256: str  #: The SHA-256 of the known-answer text that `ref` must generate on the host.
    official: bool = False  #: That is the hash of the designers' own file.
    #: ACVP's name for the scheme, such as `SHA2-256`. A vector file that names another algorithm is
    #: then refused, and not failed.
    algorithm: str = ""
    #: The first byte of each input of that text, which then counts upwards.
    starts: Starts = Starts()
    #: Message lengths at which the scheme has edges of its own. They are checked before each
    #: measurement.
    edge_lengths: tuple[int, ...] = ()
    #: For a public-key scheme, inputs that it must get right and that no seed would give.
    cases: tuple[HardCase, ...] = ()
    #: The scheme refuses only a result of zeros, so code that leaves that to its caller must give
    #: zeros.
    refuses_only_zeros: bool = False
    #: Versions with other outputs, each with the first output of its own known-answer file in hex.
    earlier: Mapping[str, str] = {}


class Permutation(Table):
    state_bytes: int  #: The size of its state, as the specification lays it out.
    steps: int  #: Its number of steps or rounds.
    cell_bits: int = 8  #: The bits that each byte of the state uses.


class OtherSizes(Table):
    """In bytes: what api.h may be changed to, for vector files and for protocols."""

    nonce: tuple[int, ...] = ()  #: Other lengths of the nonce, in bytes.
    tag: tuple[int, ...] = ()  #: Other lengths of the tag, in bytes.
    any_key: bool = False  #: It takes a key of any length from one byte.


class KnownLeak(Table):
    why: str  #: Why the code has this leak.
    on: tuple[str, ...] = ()  #: The cores that have it; by default all.


class Implementation(Table):
    summary: str  #: What it is for, in one sentence.
    #: Folders to build with it, before those of the scheme's own `uses`.
    uses: tuple[str, ...] = ()
    #: Its known leaks, each under the cause that `leakage` gives.
    leaks: Mapping[str, KnownLeak] = {}

    def leaks_on(self, core: Core) -> dict[str, str]:
        """Why, by cause."""
        known = self.leaks.items()
        return {cause: it.why for cause, it in known if not it.on or core.core_name in it.on}


# Which files there are is read once; their content is read for each program.
_remembered_choice = functools.cache(choose_files)
_components: dict[object, tuple[Component, ...]] = {}


class Scheme(Table):
    name: str
    folder: Path
    title: str  #: Its name in sentences and charts.
    kind: str  #: `aead`, `hash`, `xof`, `mac`, `cipher`, `agreement`, `signature` or `kem`.
    #: One of its kind's interfaces, such as `cxof`; by default the kind's name.
    interface: str = ""
    #: `standard` (NIST's), `finalist` or `candidate` (of NIST's competition), `other-standard`,
    #: `research` or `broken`.
    standing: Standing
    designers: str  #: Who designed it.
    summary: str  #: What it is, in one sentence.
    security_bits: int | None = None  #: Its security, as the designers claim it.
    data_limit: str | None = None  #: How much data one key may protect.
    security: Security | None = None  #: Where it stands. Every shipped scheme has this table.
    #: Its place in the charts' palette, which is also its order in lists.
    colour: int | None = None
    aliases: tuple[str, ...] = ()  #: Its folder names in NIST submissions and in SUPERCOP.
    longest_message: int | None = None  #: The most bytes that its mode can encode.
    #: What `api.h` may be changed to, for vector files and for protocols.
    other_sizes: OtherSizes = OtherSizes()
    #: Folders of `crypto/` to build with it, each as `FOLDER` or `FOLDER:IMPLEMENTATION`.
    uses: tuple[str, ...] = ()
    vectors: PinnedVectors  #: Its known answers.
    #: With this table it exports `crypto_permutation`, which is measured apart.
    permutation: Permutation | None = None
    mac: MacSecurity | None = None  #: A MAC's bounds on forgery.
    #: For each operation, why it returns -1, in place of its kind's words.
    refusals: Mapping[str, str] = {}
    #: One table for each implementation, named as its folder is.
    implementations: dict[str, Implementation]

    @field_validator("kind")
    @classmethod
    def _known_kind(cls, name: str) -> str:
        try:
            return find_kind(name).name
        except BadInput as problem:
            raise ValueError(problem) from None

    @field_validator("implementations")
    @classmethod
    def _no_reserved_name(cls, given: dict[str, Implementation]) -> dict[str, Implementation]:
        if TUNED in given:
            raise ValueError(f"{TUNED}/ holds what implementations share, so none has that name")
        return given

    @property
    def sizes(self) -> Sizes:
        return self._sizes([(self.folder / "api.h").read_bytes()])

    def _sizes(self, headers: Iterable[bytes]) -> Sizes:
        sizes = Sizes.from_macros(crypto_macros(headers))
        if self.permutation:
            cells = self.permutation
            sizes = replace(sizes, state=cells.state_bytes, cell_bits=cells.cell_bits)
        return replace(sizes, longest_message=self.longest_message)

    def _used(self, implementation: str) -> Iterator[tuple[str, str]]:
        """Each folder and its implementation. A scheme that is used brings what it uses."""
        own = self.implementations.get(implementation)
        for used in (*(own.uses if own else ()), *self.uses):
            folder, _, pinned = used.partition(":")
            if not (self.folder.parent / folder).is_dir():
                raise BadInput(f"{self.folder}/scheme.toml: uses: there is no folder {folder!r}.")
            yield folder, pinned or implementation
            if folder in schemes():
                yield from schemes()[folder]._used(pinned or implementation)

    def _files(
        self, implementation: str, core: Core, also: Sequence[str] = ()
    ) -> list[BuildFile] | None:
        if implementation not in self.implementations:
            what = f"implementation of {self.name}:"
            raise unknown_name(what, implementation, self.implementations)
        key = (self.folder, self.uses, implementation, tuple(also))
        if key not in _components:
            _components[key] = self._components(implementation, also)
        return _remembered_choice(_components[key], core.tunings)

    def _components(self, implementation: str, also: Sequence[str]) -> tuple[Component, ...]:
        always = ("shared/interface", *find_kind(self.kind).uses)
        used = list(self._used(implementation))
        # The first mention of a folder decides its implementation.
        chosen = dict.fromkeys((*also, *always), implementation) | dict(reversed(used))
        order = dict.fromkeys((*also, *(name for name, _ in used), *always))
        others = (Component(self.folder.parent / name, chosen[name]) for name in order)
        return Component(self.folder, implementation), *others

    def offered_on(self, core: Core) -> list[str]:
        return [name for name in self.implementations if self._files(name, core) is not None]

    def measured_unasked_on(self, core: Core) -> list[str]:
        """The implementations that the sweep and the pages measure by themselves."""
        is_slow = find_kind(self.kind).has_slow_ref
        return [name for name in self.offered_on(core) if not (is_slow and name == REFERENCE)]

    def not_for(self, implementation: str, core: Core) -> str | None:
        if self._files(implementation, core) is not None:
            return None
        others = ", ".join(self.offered_on(core))
        return f"{self.name}/{implementation} has no source for {core.name}, which has: {others}."

    def build_files(
        self, implementation: str, core: Core, also: Sequence[str] = ()
    ) -> list[BuildFile]:
        """What `program` reads. Raises `NotForThisCore` where it is not offered."""
        chosen = self._files(implementation, core, also)
        if chosen is None:
            raise NotForThisCore(self.not_for(implementation, core))
        return chosen

    def program(self, implementation: str, core: Core, also: Sequence[str] = ()) -> Program:
        """`also` names further folders of `crypto/` to build with it, such as a protocol."""
        files = read_flat([file.path for file in self.build_files(implementation, core, also)])
        return Program(
            scheme=self.name,
            implementation=implementation,
            interface=self.interface,
            sizes=self._sizes(text for name, text in files.items() if name.endswith(".h")),
            files=files,
            units=tuple(sorted(name for name in files if name.endswith(SOURCE_SUFFIXES))),
        )


def read_scheme(folder: Path) -> Scheme:
    """Raises `BadInput` with the key of its scheme.toml that is missing, misspelt or wrong."""
    file = folder / "scheme.toml"
    table, from_place = read_toml(file), {"name": folder.name, "folder": folder}
    if taken := sorted(table.keys() & from_place.keys()):
        raise BadInput(f"{file}: {taken[0]}: there is no such key; the folder gives it.")
    scheme = validated(Scheme, {"interface": table.get("kind", "")} | table | from_place, file)
    offered = [each.name for each in find_kind(scheme.kind).interfaces]
    if scheme.interface not in offered:
        raise BadInput(f"{file}: interface: its kind has {', '.join(offered)}.")
    return scheme


@functools.cache
def schemes() -> dict[str, Scheme]:
    """By name, in the order of lists. Raises `BadInput` if any scheme.toml is wrong."""
    found = [read_scheme(file.parent) for file in asset("crypto").glob("*/scheme.toml")]
    found.sort(key=lambda scheme: (scheme.colour is None, scheme.colour, scheme.name))
    return {scheme.name: scheme for scheme in found}


def find_scheme(name: str) -> Scheme:
    """In any letter case. Raises `BadInput` with the nearest name."""
    if name.lower() not in schemes():
        raise unknown_name("scheme", name, schemes())
    return schemes()[name.lower()]
