"""Test vectors, and the rule that generates a scheme's known-answer text."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

from .catalogue import Starts
from .program import Kind, Sizes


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
    kind: Kind | None = None  # as far as a file's labels tell


def misfit(vector: Vector, kind: Kind, sizes: Sizes, tag_may_vary: bool = False) -> str | None:
    """Why a record cannot be one of this scheme's, if its sizes tell."""
    if kind != "aead" and vector.ad:
        return "it has associated data, which this scheme does not take"
    lengths = {"key": (len(vector.key), sizes.key), "nonce": (len(vector.nonce), sizes.nonce)}
    if kind == "cipher":
        lengths["block"] = (len(vector.message), sizes.block)
    tag = len(vector.output) - (len(vector.message) if kind == "aead" else 0)
    if vector.valid and not (tag_may_vary and kind == "aead" and tag <= sizes.output):
        lengths["tag" if kind in ("aead", "mac") else "output"] = (tag, sizes.output)
    for name, (got, wanted) in lengths.items():
        if got != wanted:
            return f"its {name} has {got} bytes, and this scheme's has {wanted}"
    return None


def _run(start: int, length: int) -> bytes:
    return bytes((start + i) % 256 for i in range(length))


def known_answer_inputs(kind: Kind, sizes: Sizes, starts: Starts) -> list[Vector]:
    """NIST LWC's sets for AEADs and hashes; a MAC's is like a hash's, and a cipher has 256 blocks
    in which record n + 1 starts its key at n and its plaintext at 255 - n."""
    key, nonce = _run(starts.key, sizes.key), _run(starts.nonce, sizes.nonce)
    if kind == "aead":
        return [
            Vector(key, nonce, _run(starts.ad, a), _run(starts.message, m), count=33 * m + a + 1)
            for m in range(33)
            for a in range(33)
        ]
    if kind == "cipher":
        return [
            Vector(_run(n, sizes.key), message=_run(255 - n, sizes.block), count=n + 1)
            for n in range(256)
        ]
    longest = _run(starts.message, 1024)
    return [Vector(key, nonce, message=longest[:n], count=n + 1) for n in range(1025)]


_LABELS: dict[Kind, dict[str, str]] = {
    "aead": {"Key": "key", "Nonce": "nonce", "PT": "message", "AD": "ad", "CT": "output"},
    "hash": {"Msg": "message", "MD": "output"},
    "mac": {"Key": "key", "Nonce": "nonce", "Msg": "message", "Tag": "output"},
    "cipher": {"Key": "key", "PT": "message", "CT": "output"},
}


def known_answer_text(kind: Kind, vectors: Iterable[Vector]) -> str:
    lines = []
    for vector in vectors:
        lines.append(f"Count = {vector.count}\n")
        for label, field in _LABELS[kind].items():
            lines.append(f"{label} = {getattr(vector, field).hex().upper()}\n")
        lines.append("\n")
    return "".join(lines)


def seeded_vector(sizes: Sizes, message_bytes: int, ad_bytes: int, seed: object = 0) -> Vector:
    """Inputs that look random and never change, so that a request always gives the same cycles."""

    def draw(field: str, length: int) -> bytes:
        return hashlib.shake_128(f"{seed} {field}".encode()).digest(length)

    return Vector(
        key=draw("key", sizes.key),
        nonce=draw("nonce", sizes.nonce),
        ad=draw("ad", ad_bytes),
        message=draw("message", message_bytes),
    )
