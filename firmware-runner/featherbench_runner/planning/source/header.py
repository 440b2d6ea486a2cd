"""The one header that firmware includes for an implementation."""

import functools
import re
import textwrap
from collections.abc import Iterator

from ...kinds.common.public_key import PublicKeyOperation
from ...schemes.header_sizes import crypto_macros
from ...system.errors import CheckFailed
from ...targets.core import Core
from .member import Member

_STANDINGS = {
    "standard": "It is a NIST standard.",
    "finalist": "It was a finalist of NIST's competition, and was not selected.",
    "candidate": "It was a NIST candidate, and was not selected.",
    "other-standard": "It is a standard of a body other than NIST.",
    "research": "It is a research design, and no standard.",
}
_BUFFERS = "An output may be the very buffer of the input, and a byte buffer may lie anywhere."
_PUBLIC_KEY_CAVEATS = (
    "This code is unaudited. It leaves secrets on the stack, and has no defence against power "
    "analysis or faults. A byte buffer may lie anywhere. Only `shared` and `signature` may be the "
    "very buffer of a public input."
)
_SETUP = "Prepares `context` from a `key` of {KEYBYTES}. It then serves any number of calls."
_KEYED = ("crypto_aead_setup", "crypto_aead_seal", "crypto_aead_open")
_CONTRACTS = {
    "crypto_aead_encrypt": (
        "Encrypts `m`, and authenticates it and `ad`, under the key `k` of {KEYBYTES} and the "
        "nonce `npub` of {NPUBBYTES}. `c` receives the ciphertext and then the tag of {ABYTES}, "
        "and `*clen` their length. Pass NULL for `nsec`. Returns 0 on success. Never repeat a "
        "nonce under a key."
    ),
    "crypto_aead_decrypt": (
        "Checks and decrypts `c`, which is the ciphertext and then the tag. Returns 0, with the "
        "plaintext in `m` and its length in `*mlen`. If the tag is wrong it returns -1, and `m` "
        "is zeroed. Pass NULL for `nsec`."
    ),
    "crypto_aead_setup": _SETUP,
    "crypto_aead_seal": (
        "Encrypts as above, under a key that is set up. `out` receives `length` bytes and then "
        "the tag. Returns 0, or -1 for a length that the mode cannot encode."
    ),
    "crypto_aead_open": (
        "Decrypts as above, under a key that is set up. `length` is the plaintext's, and the tag "
        "follows the ciphertext in `in`. Returns 0, or -1 with `out` zeroed."
    ),
    "crypto_hash": "Writes the digest of `in`, which has {BYTES}, to `out`. Returns 0.",
    "crypto_xof": "Writes the first `outlen` bytes of the output for `in` to `out`. Returns 0.",
    "crypto_cxof": (
        "Writes the first `outlen` bytes of the output for `in` to `out`, and returns 0. Each "
        "customisation string `cs` gives unrelated outputs. For one longer than {CUSTOMBYTES} it "
        "returns -1 and writes nothing."
    ),
    "crypto_mac_setup": _SETUP,
    "crypto_mac": (
        "Writes the tag of `message`, which has {BYTES}, to `tag`. `nonce` has {NPUBBYTES}. To "
        "check a tag, compute it again and compare the two in constant time."
    ),
    "crypto_cipher_setup": _SETUP,
    "crypto_cipher_encrypt": "Encrypts one block `in` of {INPUTBYTES} to `out` of {BYTES}.",
    "crypto_keystream": (
        "Writes `length` bytes of the keystream of counter mode to `out`, starting from the "
        "counter block `first_block` of {INPUTBYTES}. It authenticates nothing."
    ),
    "crypto_public_key": (
        "Writes the `public_key` of {PUBLICKEYBYTES} for a `secret_key` of {SECRETKEYBYTES}, "
        "which must be random. Returns 0, or -1 for a secret key that is out of range: draw "
        "another then."
    ),
    "crypto_agree": (
        "Writes the secret of {BYTES} that both sides find to `shared`. `public_key` is the "
        "other side's. Returns 0, or -1 for a key that is not valid. Pass `shared` through a key "
        "derivation function before use. It does not tell who the other side is."
    ),
    "crypto_signature": (
        "Writes the signature of `message`, which has {SIGNATUREBYTES}, to `signature`. It needs "
        "no randomness. Returns 0, or -1 for a secret key that is out of range."
    ),
    "crypto_signature_verify": (
        "Returns 0 if `signature` is that of `message` under `public_key`, and otherwise -1. Its "
        "time depends on its inputs, which are all public."
    ),
    "crypto_kem_keypair_derand": (
        "Makes a `public_key` of {PUBLICKEYBYTES} and a `secret_key` of {SECRETKEYBYTES} from a "
        "`seed` of 64 secret random bytes. Returns 0."
    ),
    "crypto_kem_enc_derand": (
        "Writes a secret of {BYTES} to `shared`, and the `ciphertext` of {CIPHERTEXTBYTES} that "
        "carries it. `coins` are 32 secret random bytes, fresh for each call. Returns 0, or -1 "
        "for a public key that fails its check."
    ),
    "crypto_kem_dec": (
        "Writes the secret that `ciphertext` carries to `shared`. An altered ciphertext gives an "
        "unrelated secret, and no error. Returns 0, or -1 for a secret key that fails its check."
    ),
    "crypto_permutation": (
        "Applies the bare permutation in place to `state`, which has {STATEBYTES} and is laid "
        "out as in the specification."
    ),
}
# The assembly finds stacked arguments behind a return address of two bytes.
_WIDER_CALLS = {"avr": "__AVR_3_BYTE_PC__", "msp430": "__MSP430X_LARGE__"}


@functools.lru_cache(maxsize=128)
def _comment(*paragraphs: str) -> str:
    lines = "\n\n".join(textwrap.fill(it, 94, break_on_hyphens=False) for it in paragraphs)
    return "/*" + "\n".join(f" * {line}".rstrip() for line in lines.split("\n"))[2:] + " */"


def target_title(core: Core) -> str:
    """With the clock where that chooses the sources."""
    title = re.sub(r"[^\w +().,-]", "", core.title)  # a user's own could end a comment
    return f"{title} at {core.mhz:g} MHz" if core.chip and core.chip.flash else title


def _about(member: Member, core: Core) -> Iterator[str]:
    scheme, program = member.scheme, member.program
    yield f"{scheme.title}: Featherbench's {program.name}. Target: {target_title(core)}."
    if member.warning:
        yield f"WARNING: {member.warning}"
    standing = _STANDINGS.get(scheme.standing, "")
    yield f"{scheme.summary} It was designed by {scheme.designers}. {standing}"
    implementation = scheme.implementations[program.implementation]
    yield f"This implementation: {implementation.summary}"
    yield from (f"Known leak: {why}" for why in implementation.leaks_on(core).values())
    if "address" in implementation.leaks_on(core):
        yield (
            "A look-up by a secret takes constant time only where no cache lies before the table, "
            "so leave in RAM any table that this code puts there. `featherbench leakage` says "
            "whether it changes the time on your chip."
        )
    if scheme.data_limit:
        yield f"Data limit: {scheme.data_limit}."
    if scheme.longest_message:
        yield f"A message has at most {scheme.longest_message:,} bytes."
    if scheme.security and scheme.security.repeated_nonce:
        yield f"If a nonce repeats under a key: {scheme.security.repeated_nonce}"
    if scheme.mac and program.sizes.nonce:
        yield f"Never repeat a nonce under a key. {scheme.mac.repeated_nonce}"
    if scheme.mac and scheme.mac.caveat:
        yield scheme.mac.caveat
    is_public_key = isinstance(member.operations[0], PublicKeyOperation)
    yield _PUBLIC_KEY_CAVEATS if is_public_key else _BUFFERS
    yield f"Source digest: {program.digest}"
    yield "SPDX-License-Identifier: Apache-2.0"


def _sizes(member: Member) -> dict[str, int]:
    files, state = member.program.files, member.program.sizes.state
    sizes = crypto_macros(text for name, text in files.items() if name.endswith(".h"))
    if state:
        sizes["CRYPTO_STATEBYTES"] = state
    if not _has_context(member):
        sizes.pop("CRYPTO_CONTEXTBYTES", None)
    return dict(sorted(sizes.items()))


def _entries(member: Member) -> list[str]:
    main, *others = (operation.entries for operation in member.operations)
    keyed = [name for name in _KEYED if name in member.linked_as]
    return list(dict.fromkeys((*main, *keyed, *(name for each in others for name in each))))


def _has_context(member: Member) -> bool:
    return any(name.endswith("_setup") for name in _entries(member))


def _prototype(member: Member, entry: str) -> str:
    """As its own headers declare it, or failing that as its C defines it."""
    files = member.program.files
    for name in sorted(files, key=lambda name: not name.endswith(".h")):
        pattern = rf"^(\w[\w ]*[ *]){entry}\(([^)]*)\)"
        if name.endswith((".h", ".c")) and (
            found := re.search(pattern, files[name].decode(), re.M)
        ):
            # A line breaks only between parameters.
            parameters = ", ".join("~".join(it.split()) for it in found[2].split(","))
            lines = textwrap.wrap(f"{parameters});", 92)
            start = f"{found[1]}{member.prefix}_{entry}("
            is_short = len(start + lines[0]) <= 100 and len(lines) == 1
            return ("" if is_short else "\n    ").join([start, *lines]).replace("~", " ")
    raise CheckFailed(f"No header of {member.program.name} declares {entry}.")


def _declarations(member: Member) -> Iterator[str]:
    prefix, sizes = member.prefix, _sizes(member)
    yield "\n".join(f"#define {prefix.upper()}_{name} {size}" for name, size in sizes.items())
    if "CRYPTO_CONTEXTBYTES" in sizes:
        yield (
            "/* Pass its address as `context`. It is as secret as the key. */\n"
            "typedef struct {\n"
            f"    uint64_t words[({prefix.upper()}_CRYPTO_CONTEXTBYTES + 7) / 8];\n"
            f"}} {prefix}_context;"
        )
    in_words = {name.removeprefix("CRYPTO_"): f"{size} bytes" for name, size in sizes.items()}
    for entry in _entries(member):
        lines = [_comment(_CONTRACTS[entry].format(**in_words))] if entry in _CONTRACTS else []
        if (linked := member.linked_as[entry]) != f"{prefix}_{entry}":
            lines.append(f"#define {prefix}_{entry} {linked} /* shared code */")
        yield "\n".join([*lines, _prototype(member, entry)])


def public_header(member: Member, core: Core) -> str:
    guard = f"FEATHERBENCH_{member.prefix.upper()}_H"
    parts = [
        f"{_comment(*_about(member, core))}\n#ifndef {guard}\n#define {guard}",
        "#include <stddef.h>\n#include <stdint.h>",
    ]
    if core.isa in _WIDER_CALLS and any(unit.endswith(".S") for unit in member.program.units):
        parts.append(
            f"#ifdef {_WIDER_CALLS[core.isa]}\n"
            f'#error "{member.program.name} needs return addresses of 16 bits."\n#endif'
        )
    parts += ['#ifdef __cplusplus\nextern "C" {\n#endif', *_declarations(member)]
    return "\n\n".join([*parts, "#ifdef __cplusplus\n}\n#endif", "#endif\n"])
