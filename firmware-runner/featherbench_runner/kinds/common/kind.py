"""What a kind of scheme must say about itself."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar

from ...building.program import Sizes
from .layout import Layout
from .operation import Operation
from .vector import Starts, Vector, flip_bit, tag_positions

Forgery = tuple[str, Vector]  # what was changed, and the record that must be refused


@dataclass(frozen=True)
class InUploads:
    """How an upload shows that it has an interface."""

    sign: str  # a pattern of the entry point's name
    macros: tuple[str, ...]  # that its api.h must define
    optional_macros: tuple[str, ...] = ()
    folders: tuple[str, ...] = ()  # SUPERCOP's and NIST's; the first also names its header
    guess: int | None = None  # where only the macros can tell, the lowest that suits is taken
    # NIST's benchmark lets entry points have any names, which end as these keys do.
    endings: Mapping[str, str] = field(default_factory=dict)
    wrapper: str | None = None  # its file that lists them


@dataclass(frozen=True)
class Interface:
    """A set of C entry points."""

    name: str
    operations: tuple[Operation, ...]  # the main one first
    in_uploads: InUploads | None = None  # None if no upload can have it
    built_on_it: tuple[Operation, ...] = ()  # what we add around any code that has it


class Kind(ABC):
    name: ClassVar[str]  # in scheme.toml, and of the interface that built-in schemes have
    order: ClassVar[int] = 100  # in lists
    title: ClassVar[str]  # over a list of its schemes
    noun: ClassVar[str]  # in a sentence
    output_title: ClassVar[str] = "Output"
    fixed_output_noun: ClassVar[str] = "output"  # after its size: "128-bit tag"
    takes_packets: ClassVar[bool] = True  # so the chooser offers it
    interfaces: ClassVar[tuple[Interface, ...]]
    layout: ClassVar[Layout]
    uses: ClassVar[tuple[str, ...]] = ()  # folders of `crypto/` that each of its schemes needs

    @abstractmethod
    def known_answer_inputs(self, sizes: Sizes, starts: Starts) -> list[Vector]:
        """The inputs of the text whose SHA-256 a scheme pins."""

    def misfit(self, vector: Vector, sizes: Sizes, tag_may_vary: bool = False) -> str | None:
        """Why a record cannot be of a scheme with these sizes, if its lengths tell."""
        if vector.ad and not self.interfaces[0].operations[0].takes_ad:
            return "it has associated data, which this scheme does not take"
        lengths = {"key": (len(vector.key), sizes.key), "nonce": (len(vector.nonce), sizes.nonce)}
        for name, (got, wanted) in (
            lengths | self.fixed_parts(vector, sizes, tag_may_vary)
        ).items():
            if got != wanted:
                return f"its {name} has {got} bytes, and this scheme's has {wanted}"
        return None

    def fixed_parts(
        self, vector: Vector, sizes: Sizes, tag_may_vary: bool
    ) -> dict[str, tuple[int, int]]:
        """Beside key and nonce: each part's length in the record, and the right one."""
        message = len(vector.message) * self.interfaces[0].operations[0].transforms_message
        return {"output": (len(vector.output) - message, sizes.output)} if vector.valid else {}

    def tag_start(self, vector: Vector) -> int:
        """Where the part of the output begins that authenticates the rest."""
        return 0

    def forged_tags(self, vector: Vector) -> Iterator[Forgery]:
        start = self.tag_start(vector)
        for position in tag_positions(start, len(vector.output)):
            output = flip_bit(vector.output, position)
            yield f"tag forged in byte {position - start}", forged(vector, output=output)

    def forgeries(self, vector: Vector, sizes: Sizes, is_upload: bool) -> Iterator[Forgery]:
        """Changes to a valid record. They are tried where an operation checks outputs."""
        yield from self.forged_tags(vector)
        if vector.message:
            yield "forged message", forged(vector, message=flip_bit(vector.message, 0))


def forged(vector: Vector, **changes: bytes) -> Vector:
    """The record with these fields changed, as one that must be refused."""
    return replace(vector, valid=False, **changes)  # type: ignore[arg-type]
