"""How each operation of each interface is called."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from .device import Wide
from .errors import BadInput
from .program import Interface, Sizes
from .vectors import Vector, seeded_vector

OUTPUT, LENGTH, CONTEXT, SOURCE = "output", "length", "context", "input"
NULL = 0
AEAD_SETUP = "crypto_aead_setup"
SHARE_BYTES, COUNTER_BYTES = 32, 8  # as in lwc_keys.h

Argument = str | int | Wide  # a string is the address of the buffer of that name


@dataclass(frozen=True)
class FunctionCall:
    entry: str
    arguments: tuple[Argument, ...]
    is_setup: bool = False  # work that can be kept from one message to the next
    has_status: bool = False


@dataclass(frozen=True)
class Invocation:
    calls: tuple[FunctionCall, ...]
    inputs: Mapping[str, bytes]  # SOURCE is the one that may share its buffer with OUTPUT
    output_bytes: int
    scratch: Mapping[str, int] = field(default_factory=dict)  # LENGTH receives the output's length
    always_in_place: bool = False


@dataclass(frozen=True)
class Operation:
    name: str
    entries: tuple[str, ...]  # linked, and counted as flash, together
    invoke: Callable[[Vector, Sizes], Invocation]
    # The operation whose outputs this one takes in, to give back the message or a refusal.
    undoes: str | None = None
    fixed_length: Callable[[Sizes], int] | None = None
    takes_ad: bool = False

    def lengths(self, sizes: Sizes, message_bytes: int, ad_bytes: int) -> tuple[int, int]:
        """The lengths that are really measured when these are asked for."""
        if sizes.longest_message is not None and message_bytes > sizes.longest_message:
            raise BadInput(f"This mode takes messages of at most {sizes.longest_message:,} bytes.")
        if self.name == "mic" and not message_bytes:
            raise BadInput("A MIC covers a message of at least one byte.")
        message_bytes = self.fixed_length(sizes) if self.fixed_length else message_bytes
        return message_bytes, ad_bytes if self.takes_ad else 0

    def sample(self, sizes: Sizes, message_bytes: int, ad_bytes: int, seed: object = 0) -> Vector:
        if self.name == "keystream":
            sizes = replace(sizes, nonce=sizes.block)
        if self.name in KEY_OPERATIONS:
            sizes = replace(sizes, nonce=COUNTER_BYTES if self.name == "mic" else 0)
        vector = seeded_vector(sizes, *self.lengths(sizes, message_bytes, ad_bytes), seed)
        if self.name != "permutation":
            return vector
        mask = (1 << sizes.cell_bits) - 1
        return Vector(message=bytes(cell & mask for cell in vector.message))


def _aead_inputs(vector: Vector, source: bytes) -> dict[str, bytes]:
    inputs = {"key": vector.key, "nonce": vector.nonce, "associated data": vector.ad}
    return inputs | {SOURCE: source}


def _encrypt(vector: Vector, sizes: Sizes) -> Invocation:
    inputs = _aead_inputs(vector, vector.message)
    if sizes.secret_nonce:
        inputs["secret nonce"] = bytes(sizes.secret_nonce)
    arguments = (
        *(OUTPUT, LENGTH, SOURCE, Wide(len(vector.message))),
        *("associated data", Wide(len(vector.ad))),
        *("secret nonce" if sizes.secret_nonce else NULL, "nonce", "key"),
    )
    call = FunctionCall("crypto_aead_encrypt", arguments, has_status=True)
    return Invocation((call,), inputs, len(vector.message) + sizes.output, {LENGTH: 8})


def _decrypt(vector: Vector, sizes: Sizes) -> Invocation:
    scratch = {LENGTH: 8} | ({"secret nonce": sizes.secret_nonce} if sizes.secret_nonce else {})
    arguments = (
        *(OUTPUT, LENGTH, "secret nonce" if sizes.secret_nonce else NULL),
        *(SOURCE, Wide(len(vector.output)), "associated data", Wide(len(vector.ad))),
        *("nonce", "key"),
    )
    call = FunctionCall("crypto_aead_decrypt", arguments, has_status=True)
    length = max(len(vector.output) - sizes.output, len(vector.message))
    return Invocation((call,), _aead_inputs(vector, vector.output), length, scratch)


def _hash(vector: Vector, sizes: Sizes) -> Invocation:
    arguments = (OUTPUT, SOURCE, Wide(len(vector.message)))
    call = FunctionCall("crypto_hash", arguments, has_status=True)
    return Invocation((call,), {SOURCE: vector.message}, sizes.output)


def _mac(vector: Vector, sizes: Sizes) -> Invocation:
    calls = (
        FunctionCall("crypto_mac_setup", (CONTEXT, "key"), is_setup=True),
        FunctionCall("crypto_mac", (CONTEXT, OUTPUT, SOURCE, len(vector.message), "nonce")),
    )
    inputs = {"key": vector.key, "nonce": vector.nonce, SOURCE: vector.message}
    return Invocation(calls, inputs, sizes.output, {CONTEXT: sizes.context})


def _encrypt_block(vector: Vector, sizes: Sizes) -> Invocation:
    calls = (
        FunctionCall("crypto_cipher_setup", (CONTEXT, "key"), is_setup=True),
        FunctionCall("crypto_cipher_encrypt", (CONTEXT, OUTPUT, SOURCE)),
    )
    inputs = {"key": vector.key, SOURCE: vector.message}
    return Invocation(calls, inputs, sizes.output, {CONTEXT: sizes.context})


def _keystream(vector: Vector, sizes: Sizes) -> Invocation:
    """The nonce is the first counter block. The message gives only the length."""
    calls = (
        FunctionCall("crypto_cipher_setup", (CONTEXT, "key"), is_setup=True),
        FunctionCall("crypto_keystream", (CONTEXT, OUTPUT, len(vector.message), "nonce")),
    )
    inputs = {"key": vector.key, "nonce": vector.nonce}
    return Invocation(calls, inputs, len(vector.message), {CONTEXT: sizes.context})


def aead_setup(vector: Vector, sizes: Sizes) -> Invocation:
    """What a keyed AEAD's NIST entry points call first, on its own."""
    call = FunctionCall(AEAD_SETUP, (CONTEXT, "key"), is_setup=True)
    return Invocation((call,), {"key": vector.key}, 0, {CONTEXT: sizes.context})


def _permute(vector: Vector, sizes: Sizes) -> Invocation:
    call = FunctionCall("crypto_permutation", (OUTPUT,))
    return Invocation((call,), {SOURCE: vector.message}, sizes.state, always_in_place=True)


def _kdf(vector: Vector, sizes: Sizes) -> Invocation:
    """The message is the server's share, then the client's."""
    call = FunctionCall("lwc_kdf", (OUTPUT, "key", SOURCE))
    return Invocation((call,), {"key": vector.key, SOURCE: vector.message}, 3 * sizes.key)


def _mic(vector: Vector, sizes: Sizes) -> Invocation:
    """The nonce is the counter."""
    call = FunctionCall("lwc_mic", (OUTPUT, "key", "nonce", SOURCE, len(vector.message)))
    inputs = {"key": vector.key, "nonce": vector.nonce, SOURCE: vector.message}
    return Invocation((call,), inputs, sizes.output)


def _supercop_mac(entry: str) -> tuple[Operation, ...]:
    def tag(vector: Vector, sizes: Sizes) -> Invocation:
        arguments = (OUTPUT, SOURCE, Wide(len(vector.message)), "key")
        call = FunctionCall(entry, arguments, has_status=True)
        return Invocation((call,), {"key": vector.key, SOURCE: vector.message}, sizes.output)

    def check(vector: Vector, sizes: Sizes) -> Invocation:
        arguments = ("tag", "message", Wide(len(vector.message)), "key")
        call = FunctionCall(f"{entry}_verify", arguments, has_status=True)
        inputs = {"key": vector.key, "message": vector.message, "tag": vector.output}
        return Invocation((call,), inputs, 0)

    mac = Operation("mac", (entry, f"{entry}_verify"), tag)
    return mac, replace(mac, name="verify", invoke=check, undoes="mac")


_AEAD = ("crypto_aead_encrypt", "crypto_aead_decrypt")
_CIPHER = ("crypto_cipher_setup", "crypto_cipher_encrypt")
_PERMUTATION = Operation(
    "permutation", ("crypto_permutation",), _permute, fixed_length=lambda sizes: sizes.state
)
KDF = Operation("kdf", ("lwc_kdf",), _kdf, fixed_length=lambda sizes: 2 * SHARE_BYTES)
MIC = Operation("mic", ("lwc_mic",), _mic)
KEY_OPERATIONS = (KDF.name, MIC.name)
# The first of each is the interface's main operation.
_OPERATIONS: dict[Interface, tuple[Operation, ...]] = {
    "aead": (
        Operation("encrypt", _AEAD, _encrypt, takes_ad=True),
        Operation("decrypt", _AEAD, _decrypt, takes_ad=True, undoes="encrypt"),
    ),
    "hash": (Operation("hash", ("crypto_hash",), _hash),),
    "mac": (Operation("mac", ("crypto_mac_setup", "crypto_mac"), _mac),),
    "cipher": (
        Operation("encrypt", _CIPHER, _encrypt_block, fixed_length=lambda sizes: sizes.block),
        Operation("keystream", ("crypto_cipher_setup", "crypto_keystream"), _keystream),
    ),
    "keys": (KDF, MIC),
    "auth": _supercop_mac("crypto_auth"),
    "onetimeauth": _supercop_mac("crypto_onetimeauth"),
}


def operations_of(interface: Interface, sizes: Sizes) -> dict[str, Operation]:
    offered = (*_OPERATIONS[interface], *([_PERMUTATION] if sizes.state else []))
    return {operation.name: operation for operation in offered}


def operation_names(interface: Interface, sizes: Sizes) -> list[str]:
    """With those that are built on the scheme."""
    return [*operations_of(interface, sizes), *(KEY_OPERATIONS if interface == "aead" else ())]


def find_operation(interface: Interface, sizes: Sizes, name: str | None) -> Operation:
    """None names the main operation."""
    offered = operations_of(interface, sizes)
    if name is None:
        return next(iter(offered.values()))
    if name.lower() not in offered:
        known = ", ".join(operation_names(interface, sizes))
        raise BadInput(f"This scheme has no operation {name[:40]!r}; it has {known}.")
    return offered[name.lower()]


def directions(interface: Interface, sizes: Sizes, name: str) -> tuple[Operation, Operation | None]:
    """The operation that makes outputs, and the one that checks them if there is one."""
    offered = operations_of(interface, sizes)
    forward = offered[offered[name].undoes or name]
    return forward, next((op for op in offered.values() if op.undoes == forward.name), None)
