"""Test vectors, and ways to make and alter them."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ...building.program import Sizes
from ...system.tables import Table
from .chain import Chain


@dataclass(frozen=True)
class Vector:
    """A record of any kind; what its kind lacks is empty."""

    key: bytes = b""
    nonce: bytes = b""
    ad: bytes = b""
    message: bytes = b""  # plaintext, or what is hashed, tagged or permuted
    output: bytes = b""  # ciphertext then tag, tag, digest or output block
    valid: bool = True  # False for a record that decryption must refuse
    count: int = 0  # as its file numbers it
    line: int = 0  # where it starts in its file
    kind: str | None = None  # as far as a file's labels tell
    other_outputs: tuple[tuple[str, bytes], ...] = ()  # by buffer, where a call gives several
    file: str = field(default="", compare=False)  # that it was read from
    place: str = ""  # in a JSON file, which gives no `line`
    algorithm: str = ""  # as ACVP spells it, in upper case, if its file names one
    skipped: str = ""  # why no scheme can run it
    chain: Chain | None = None  # of a Monte Carlo record: `message` is then the first of many
    tag_bytes: int | None = None  # if its file states that
    cut_bytes: int = 0  # that were cut from the end of the whole tag
    output_bytes: int = 0  # to ask for, where that is an input
    is_seed: bool = False  # random bytes, from which its operation has yet to make valid inputs
    is_open: bool = False  # of a record that is not valid: another output will do for a refusal
    may_differ_in_refusal: bool = False  # whether to refuse it is the code's own choice
    operation: str = ""  # of a file's record, where its kind has several
    generator_seed: bytes = b""  # of NIST's generator, from which its random input is yet to come
    note: str = field(default="", compare=False)  # what is special about it

    @property
    def where(self) -> str:
        """In its file; empty if it has none."""
        return self.place or f"line {self.line}" * bool(self.line)

    @property
    def is_plain(self) -> bool:
        """Whether one call on its inputs gives just its output, so that others can build on it."""
        return not (self.chain or self.cut_bytes or self.skipped)

    def with_tag(self, tag_bytes: int | None, whole_bytes: int) -> "Vector":
        """`whole_bytes` is 0 for an algorithm whose shorter tags are no part of its longer ones."""
        cut_bytes = max(whole_bytes - tag_bytes, 0) if tag_bytes else 0
        return replace(self, tag_bytes=tag_bytes, cut_bytes=cut_bytes)

    def value(self, name: str) -> bytes:
        """One of the other outputs, or else the field of that name."""
        others = dict(self.other_outputs)
        return others[name] if name in others else bytes(getattr(self, name))


class Starts(Table):
    """The first byte of each input of the known-answer text, which then counts upwards."""

    key: int = 0  #: Of the key.
    nonce: int = 0  #: Of the nonce.
    message: int = 0  #: Of the message.
    ad: int = 0  #: Of the associated data.


def counting(start: int, length: int) -> bytes:
    """Bytes that count upwards from `start`, modulo 256."""
    return bytes((start + i) % 256 for i in range(length))


def every_length(sizes: Sizes, starts: Starts) -> list[Vector]:
    """NIST LWC's set for hashes: messages of 0 to 1,024 bytes, under one key and nonce if any."""
    key, nonce = counting(starts.key, sizes.key), counting(starts.nonce, sizes.nonce)
    longest = counting(starts.message, 1024)
    return [Vector(key, nonce, message=longest[:n], count=n + 1) for n in range(1025)]


def seeded_vector(sizes: Sizes, message_bytes: int, ad_bytes: int, seed: object = 0) -> Vector:
    """Inputs that look random and never change, so that a request always gives the same cycles."""

    def draw(name: str, length: int) -> bytes:
        return hashlib.shake_128(f"{seed} {name}".encode()).digest(length)

    return Vector(
        key=draw("key", sizes.key),
        nonce=draw("nonce", sizes.nonce),
        ad=draw("ad", ad_bytes),
        message=draw("message", message_bytes),
    )


def nearest(vectors: Sequence[Vector], message_bytes: int, ad_bytes: int) -> Vector:
    """The first of those whose lengths are closest to these."""
    for vector in vectors:
        if len(vector.message) == message_bytes and len(vector.ad) == ad_bytes:
            return vector
    distances = [
        abs(len(it.message) - message_bytes) + abs(len(it.ad) - ad_bytes) for it in vectors
    ]
    return vectors[distances.index(min(distances))]


def tag_positions(start: int, end: int) -> list[int]:
    """The first, middle and last byte."""
    return sorted({start, (start + end) // 2, end - 1}) if end > start else []


def flip_bit(data: bytes, position: int) -> bytes:
    """With one bit of the byte at `position` changed."""
    return data[:position] + bytes([data[position] ^ 1 << position % 8]) + data[position + 1 :]
