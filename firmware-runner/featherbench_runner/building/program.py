"""Source code that is ready to build, whether it is built in or uploaded."""

import functools
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ..system.files import digest_of

SOURCE_SUFFIXES = (".c", ".S", ".s", ".cc", ".cpp")
_FIELD_OF_MACRO = {
    "CRYPTO_KEYBYTES": "key",
    "CRYPTO_NPUBBYTES": "nonce",
    "CRYPTO_NSECBYTES": "secret_nonce",
    "CRYPTO_BYTES": "output",
    "CRYPTO_ABYTES": "output",  # after the above, so that it wins
    "CRYPTO_INPUTBYTES": "block",
    "CRYPTO_CONTEXTBYTES": "context",
}


@dataclass(frozen=True)
class Sizes:
    """In bytes; 0 where the interface has no such thing."""

    key: int = 0
    nonce: int = 0
    secret_nonce: int = 0
    output: int = 0  # tag, digest or output block
    block: int = 0  # a cipher's input
    context: int = 0
    state: int = 0  # of the permutation
    cell_bits: int = 8  # how much of each state byte is used
    longest_message: int | None = None
    other: tuple[tuple[str, int], ...] = ()  # the macros that have no field above

    @staticmethod
    def from_macros(macros: Mapping[str, int]) -> "Sizes":
        """From the `CRYPTO_` macros of an api.h."""
        fields = {
            field: macros[macro] for macro, field in _FIELD_OF_MACRO.items() if macro in macros
        }
        other = (pair for pair in sorted(macros.items()) if pair[0] not in _FIELD_OF_MACRO)
        return Sizes(**fields, other=tuple(other))

    def of(self, macro: str) -> int:
        """The value of any macro of api.h, or 0."""
        field = _FIELD_OF_MACRO.get(macro)
        return int(getattr(self, field)) if field else dict(self.other).get(macro, 0)


@dataclass(frozen=True)
class Program:
    scheme: str
    implementation: str
    interface: str  # one of its kind's
    sizes: Sizes
    files: Mapping[str, bytes]  # by relative path
    units: tuple[str, ...]  # the files to compile
    optional_units: tuple[str, ...] = ()  # linked last, and only if they compile
    flags: tuple[str, ...] = ()
    c_flags: tuple[str, ...] = ()
    cxx_flags: tuple[str, ...] = ()
    link_flags: tuple[str, ...] = ()
    in_place: bool = True  # the output may be the input's buffer
    untrusted: bool = False

    @functools.cached_property
    def digest(self) -> str:
        return digest_of(self.files)

    @property
    def name(self) -> str:
        return f"{self.scheme}/{self.implementation}"

    def resized(self, nonce: int, tag: int) -> "Program":
        """The same AEAD with another api.h; see `other_sizes` in its scheme.toml."""
        header = self.files["api.h"]
        for name, value in ((b"NPUBBYTES", nonce), (b"ABYTES", tag)):
            header = re.sub(rb"(CRYPTO_%s) \d+" % name, rb"\1 %d" % value, header)
        sizes = replace(self.sizes, nonce=nonce, output=tag)
        return replace(self, files={**self.files, "api.h": header}, sizes=sizes)

    def flags_for(self, unit: str) -> tuple[str, ...]:
        if unit.endswith(".c"):
            return self.flags + self.c_flags
        return self.flags + (self.cxx_flags if unit.endswith((".cc", ".cpp")) else ())
