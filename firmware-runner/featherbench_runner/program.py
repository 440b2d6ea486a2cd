"""Source code that is ready to build, whether it is built in or uploaded."""

import functools
import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

# `auth` and `onetimeauth` are SUPERCOP's MAC interfaces, which only uploads have.
# `keys` is the KDF and the MIC that keys.py builds on an AEAD.
Interface = Literal["aead", "hash", "mac", "cipher", "auth", "onetimeauth", "keys"]
Kind = Literal["aead", "hash", "mac", "cipher"]
SOURCE_SUFFIXES = (".c", ".S", ".s", ".cc", ".cpp")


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

    @staticmethod
    def from_macros(macros: Mapping[str, int]) -> "Sizes":
        return Sizes(
            key=macros.get("CRYPTO_KEYBYTES", 0),
            nonce=macros.get("CRYPTO_NPUBBYTES", 0),
            secret_nonce=macros.get("CRYPTO_NSECBYTES", 0),
            output=macros.get("CRYPTO_ABYTES", macros.get("CRYPTO_BYTES", 0)),
            block=macros.get("CRYPTO_INPUTBYTES", 0),
            context=macros.get("CRYPTO_CONTEXTBYTES", 0),
        )


@dataclass(frozen=True)
class Program:
    scheme: str
    implementation: str
    interface: Interface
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


def kind_of(interface: Interface) -> Kind:
    if interface == "keys":
        return "aead"
    return "mac" if interface == "auth" or interface == "onetimeauth" else interface


def digest_of(files: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(f"{name}\0{len(files[name])}\0".encode(errors="surrogateescape"))
        digest.update(files[name])
    return digest.hexdigest()
