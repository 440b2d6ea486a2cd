"""The handshakes' KDF and MIC, which `checking/keys.py` builds on an AEAD."""

from ...backends.invocation import OUTPUT, SOURCE, FunctionCall, Invocation
from ...building.program import Sizes
from ...system.errors import BadInput
from .kind import Interface
from .operation import Operation
from .vector import Vector

SHARE_BYTES, COUNTER_BYTES = 32, 8  # as in lwc_keys.h


def _kdf(vector: Vector, sizes: Sizes) -> Invocation:
    """The message is the server's share, then the client's."""
    call = FunctionCall("lwc_kdf", (OUTPUT, "key", SOURCE))
    return Invocation((call,), {"key": vector.key, SOURCE: vector.message}, 3 * sizes.key)


def _mic(vector: Vector, sizes: Sizes) -> Invocation:
    """The nonce is the counter."""
    call = FunctionCall("lwc_mic", (OUTPUT, "key", "nonce", SOURCE, len(vector.message)))
    inputs = {"key": vector.key, "nonce": vector.nonce, SOURCE: vector.message}
    return Invocation((call,), inputs, sizes.output)


class _Mic(Operation):
    def lengths(self, sizes: Sizes, message_bytes: int, ad_bytes: int) -> tuple[int, int]:
        if not message_bytes:
            raise BadInput("A MIC covers a message of at least one byte.")
        return super().lengths(sizes, message_bytes, ad_bytes)


KDF = Operation(
    "kdf",
    ("lwc_kdf",),
    _kdf,
    fixed_length=lambda sizes: 2 * SHARE_BYTES,
    nonce_bytes=lambda sizes: 0,
)
MIC = _Mic("mic", ("lwc_mic",), _mic, nonce_bytes=lambda sizes: COUNTER_BYTES)
KEYS = Interface("keys", (KDF, MIC))
KEY_OPERATIONS = (KDF.name, MIC.name)
