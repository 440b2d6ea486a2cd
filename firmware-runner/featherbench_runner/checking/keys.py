"""An AEAD with the handshakes' KDF and MIC built on it, by the paper or the generic construction."""

import functools
import hashlib
import operator
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..building.program import Program, Sizes
from ..building.toolchain import BuildFailed
from ..kinds import find_interface, find_operation
from ..kinds.common.key_operations import KDF, KEYS, MIC, SHARE_BYTES
from ..kinds.common.operation import Operation
from ..kinds.common.vector import Vector
from ..schemes.catalogue import find_scheme
from ..schemes.sources import REFERENCE
from ..system.errors import BadInput, CheckFailed, unknown_name
from ..system.paths import asset
from ..targets.core import HOST, Core, find_core
from .answers import Answers, CheckedBy, checked_by, outputs_on_host, reference_answers
from .subject import BuiltIn, Candidate, Subject

PAPER, GENERIC = "paper", "generic"
_BLOCK = 8
_MIC_LENGTHS = (1, 7, 8, 9, 16, 32, 33)
_UPLOAD_FOLDER = "_protocol"
# SHA-256 of what `ref` gives for the boundary inputs. Our own: the paper has no vectors.
_PAPER_PINS = {
    "ace": "84fe0375a52d852004440b7f7387f23570ffa736416b935b3d6f9b9b49d7bd58",
    "spix": "ed75b3bf4f990f6e8793ad1a96a7722761e15a7ed80585ea4a983b8bc802864f",
    "wage": "a550bb2fd748f8ee2391641f988487e3b2ccd14827276b568d560fb939429535",
}


def _misfit(sizes: Sizes) -> str | None:
    if not 16 <= sizes.key <= 64:
        return f"a key of 16 to 64 bytes, not {sizes.key}"
    if sizes.nonce < 8:
        return f"a nonce of at least 8 bytes, not {sizes.nonce}"
    if not 8 <= sizes.output <= 48:
        return f"a tag of 8 to 48 bytes, not {sizes.output}"
    return f"no secret nonce, not one of {sizes.secret_nonce} bytes" if sizes.secret_nonce else None


def can_have_keys(candidate: Candidate) -> bool:
    """Whether the KDF and the MIC can be built on its interface."""
    return KDF in find_interface(candidate.interface).built_on_it


def choose_profile(candidate: Candidate, profile: str | None) -> str:
    """By default the paper's, where the implementation has it."""
    name = f"{candidate.scheme}/{candidate.implementation}"
    if not can_have_keys(candidate):
        raise BadInput(f"{candidate.scheme} is no AEAD, and the KDF and the MIC are built on one.")
    has_paper = isinstance(candidate, BuiltIn) and candidate.scheme in _PAPER_PINS
    chosen = (PAPER if has_paper else GENERIC) if profile is None else profile.lower()
    if chosen not in (PAPER, GENERIC):
        raise unknown_name("construction", chosen, (PAPER, GENERIC))
    if chosen == PAPER and not has_paper:
        raise BadInput(
            f"The paper construction needs the permutation of our {', '.join(_PAPER_PINS)}; "
            f"{name} has the generic construction only."
        )
    if why := _misfit(candidate.sizes):
        raise BadInput(f"{name} does not suit the generic construction, which needs {why}.")
    return chosen


@dataclass(frozen=True)
class WithKeys:
    """A candidate whose operations are `kdf` and `mic`."""

    aead: Candidate
    profile: str

    @property
    def scheme(self) -> str:
        return self.aead.scheme

    @property
    def implementation(self) -> str:
        return self.aead.implementation

    @property
    def what(self) -> tuple[str, ...]:
        return (*self.aead.what, "--construction", self.profile)

    @property
    def interface(self) -> str:
        return KEYS.name

    @property
    def sizes(self) -> Sizes:
        return replace(self.aead.sizes, state=0, context=0)

    def not_for(self, core: Core) -> str | None:
        return self.aead.not_for(core)

    def program(self, core: Core, also: Sequence[str] = ()) -> Program:
        folders = ("protocols/lwc-keys", f"protocols/lwc-keys-{self.profile}", *also)
        if isinstance(self.aead, BuiltIn):
            program = self.aead.entry.program(self.implementation, core, folders)
            # C is linked last: between them it would put the assembly's short calls out of reach.
            units = sorted(program.units, key=lambda unit: unit.endswith(".c"))
            program = replace(program, units=tuple(units))
        else:
            program = _with_folders(self.aead.program(core), (*folders, "shared/interface"))
        return replace(program, interface=self.interface, sizes=self.sizes, in_place=False)

    def answers(self) -> Answers:
        if self.profile == PAPER:
            return _paper_answers(self.scheme)
        return _GenericAnswers(self.aead)

    def explain(self, failure: CheckFailed, subject: Subject) -> Exception:
        if isinstance(failure, BuildFailed):
            return self.aead.explain(failure, Subject(self.aead, subject.toolchain))
        return failure


def _with_folders(upload: Program, folders: Sequence[str]) -> Program:
    """In a folder of their own, so that no name of ours hides one of the upload's."""
    ours = {
        f"{_UPLOAD_FOLDER}/{path.name}": path.read_bytes()
        for folder in folders
        for path in sorted((asset("crypto") / folder).glob("*.[ch]"))
    }
    units = (*upload.units, *(name for name in ours if name.endswith(".c")))
    return replace(upload, files={**upload.files, **ours}, units=units)


def _boundary_inputs(operation: Operation, sizes: Sizes) -> list[Vector]:
    lengths = _MIC_LENGTHS[:4] if operation is KDF else _MIC_LENGTHS
    return [operation.sample(sizes, length, 0, seed=length) for length in lengths]


class _PaperAnswers:
    def __init__(self, scheme: str) -> None:
        reference_answers(scheme)
        with_keys = WithKeys(BuiltIn(find_scheme(scheme), REFERENCE), PAPER)
        self._program = with_keys.program(find_core(HOST))
        self._sets = {
            each.name: self.complete(each, _boundary_inputs(each, self._program.sizes))
            for each in (KDF, MIC)
        }
        outputs = (vector.output for vectors in self._sets.values() for vector in vectors)
        self._digest = hashlib.sha256(b"".join(outputs)).hexdigest()
        if self._digest != _PAPER_PINS[scheme]:
            raise CheckFailed(
                f"The KDF and MIC of {self._program.name} give known answers with SHA-256 "
                f"{self._digest} on the host; {_PAPER_PINS[scheme]} is pinned."
            )

    @property
    def origin(self) -> str:
        return (
            f"{self._program.name} on the host, which generates our own known answers of the "
            f"paper construction (SHA-256 {self._digest[:16]}…)"
        )

    def boundary_set(self, operation: Operation) -> list[Vector]:
        return self._sets[operation.name]

    whole_set = boundary_set

    def complete(self, operation: Operation, inputs: Sequence[Vector]) -> list[Vector]:
        return outputs_on_host(self._program, operation, inputs)


_paper_answers = functools.cache(_PaperAnswers)


def generic_kdf_nonce(shares: bytes, length: int) -> bytes:
    """The first block of each share, folded by XOR to the length of the nonce."""
    first = shares[:_BLOCK] + shares[SHARE_BYTES : SHARE_BYTES + _BLOCK]
    return bytes(functools.reduce(operator.xor, first[i::length], 0) for i in range(length))


class _GenericAnswers:
    """Worked out here from the AEAD's expected outputs, apart from the C code under test."""

    def __init__(self, aead: Candidate) -> None:
        self._aead, self._sizes = aead.answers(), aead.sizes
        self._encrypt = find_operation(aead.interface, aead.sizes, None)

    @property
    def origin(self) -> str:
        return f"the generic construction's definition over {self._aead.origin}"

    @property
    def checked_by(self) -> CheckedBy:
        return checked_by(self._aead)

    def boundary_set(self, operation: Operation) -> list[Vector]:
        return self.complete(operation, _boundary_inputs(operation, self._sizes))

    whole_set = boundary_set

    def _encryption(self, operation: Operation, given: Vector) -> Vector:
        sizes = self._sizes
        if operation is MIC:
            return Vector(given.key, given.nonce.rjust(sizes.nonce, b"\0"), ad=given.message)
        starts = (side + at for at in (8, 16, 24) for side in (0, SHARE_BYTES))
        rest = b"".join(given.message[start : start + _BLOCK] for start in starts)
        nonce = generic_kdf_nonce(given.message, sizes.nonce)
        return Vector(given.key, nonce, message=rest.ljust(3 * sizes.key, b"\0"))

    def complete(self, operation: Operation, inputs: Sequence[Vector]) -> list[Vector]:
        sealed = self._aead.complete(
            self._encrypt, [self._encryption(operation, v) for v in inputs]
        )
        if sealed is None:
            raise CheckFailed(
                "Its KDF and MIC have nothing to be checked against: add an implementation that "
                "builds for the host and passes the vector file."
            )
        length = 3 * self._sizes.key if operation is KDF else None
        pairs = zip(inputs, sealed, strict=True)
        return [replace(given, output=each.output[:length]) for given, each in pairs]
