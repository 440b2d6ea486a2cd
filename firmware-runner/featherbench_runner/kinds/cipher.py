"""Bare block ciphers, and the keystream that each gives in counter mode."""

from ..backends.invocation import CONTEXT, OUTPUT, SOURCE, FunctionCall, Invocation
from ..building.program import Sizes
from .common.kind import Interface, Kind
from .common.layout import Layout
from .common.operation import Operation
from .common.vector import Starts, Vector, counting

_SETUP = FunctionCall("crypto_cipher_setup", (CONTEXT, "key"), is_setup=True)
_BLOCK_ENTRY, _STREAM_ENTRY = "crypto_cipher_encrypt", "crypto_keystream"


def _encrypt_block(vector: Vector, sizes: Sizes) -> Invocation:
    call = FunctionCall(_BLOCK_ENTRY, (CONTEXT, OUTPUT, SOURCE))
    inputs = {"key": vector.key, SOURCE: vector.message}
    return Invocation((_SETUP, call), inputs, sizes.output, {CONTEXT: sizes.context})


def _keystream(vector: Vector, sizes: Sizes) -> Invocation:
    """The nonce is the first counter block. The message gives only the length."""
    call = FunctionCall(_STREAM_ENTRY, (CONTEXT, OUTPUT, len(vector.message), "nonce"))
    inputs = {"key": vector.key, "nonce": vector.nonce}
    return Invocation((_SETUP, call), inputs, len(vector.message), {CONTEXT: sizes.context})


def _block_bytes(sizes: Sizes) -> int:
    return sizes.block


_OPERATIONS = (
    Operation(
        "encrypt",
        (_SETUP.entry, _BLOCK_ENTRY),
        _encrypt_block,
        fixed_length=_block_bytes,
        doing="Encrypting one block",
    ),
    Operation("keystream", (_SETUP.entry, _STREAM_ENTRY), _keystream, nonce_bytes=_block_bytes),
)


class Cipher(Kind):
    name = "cipher"
    order = 4
    title = "Block ciphers"
    noun = "block cipher"
    output_title = "Output block"
    takes_packets = False
    interfaces = (Interface(name, _OPERATIONS),)
    layout = Layout(
        written={"Key": "key", "PT": "message", "CT": "output"},
        output={"CT": ("ciphertext",)},
        without=("Nonce", "AD", "Tag", "MD"),
        needed=("Key",),
        output_grows=True,
    )
    uses = ("shared/keystream",)

    def known_answer_inputs(self, sizes: Sizes, starts: Starts) -> list[Vector]:
        """256 blocks: record n + 1 starts its key at n and its plaintext at 255 - n."""
        return [
            Vector(counting(n, sizes.key), message=counting(255 - n, sizes.block), count=n + 1)
            for n in range(256)
        ]

    def fixed_parts(
        self, vector: Vector, sizes: Sizes, tag_may_vary: bool
    ) -> dict[str, tuple[int, int]]:
        block = {"block": (len(vector.message), sizes.block)}
        return block | super().fixed_parts(vector, sizes, tag_may_vary)


KIND = Cipher()
