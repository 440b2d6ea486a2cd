"""What a kind of scheme must say about itself."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from ...building.program import Sizes
from .depth import Depth
from .forging import Forgery, Keyed, TagForger, changed_inputs, other_keys
from .layout import Layout
from .operation import Operation
from .vector import Starts, Vector

_SURE_BYTES = 4  # a shorter output could stay the same by chance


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
    implied: Mapping[str, int] = field(default_factory=dict)  # sizes that its api.h need not give
    copies: Mapping[str, str] = field(default_factory=dict)  # our macros, each with its own for it


@dataclass(frozen=True)
class Interface:
    """A set of C entry points."""

    name: str
    operations: tuple[Operation, ...]  # the main one first
    in_uploads: InUploads | None = None  # None if no upload can have it
    built_on_it: tuple[Operation, ...] = ()  # what we add around any code that has it
    chain_loop: str | None = None  # a file of `harness/` that runs a Monte Carlo record in C
    is_adapted: bool = False  # an upload gets it from C that we put around its own functions
    passes_for: str = ""  # another kind's interface, which an upload that has this one may show


class Kind(ABC):
    name: ClassVar[str]  # in scheme.toml, and of the interface that built-in schemes have
    order: ClassVar[int] = 100  # in lists
    title: ClassVar[str]  # over a list of its schemes
    noun: ClassVar[str]  # in a sentence
    output_title: ClassVar[str] = "Output"
    fixed_output_noun: ClassVar[str] = "output"  # after its size: "128-bit tag"
    takes_packets: ClassVar[bool] = True  # so Choose offers it
    has_slow_ref: ClassVar[bool] = False  # up to minutes to simulate, so it is run only if asked
    interfaces: ClassVar[tuple[Interface, ...]]
    layout: ClassVar[Layout]
    records_of: ClassVar[str] = ""  # another kind, if files cannot tell its records from these
    uses: ClassVar[tuple[str, ...]] = ()  # folders of `crypto/` that each of its schemes needs
    # The fields of a record of which every bit must matter, with their names for people.
    protected: ClassVar[dict[str, str]] = {}
    key_changes: ClassVar[tuple[int, ...]] = ()  # XORed into a byte of the key, each must matter

    @abstractmethod
    def known_answer_inputs(self, sizes: Sizes, starts: Starts) -> list[Vector]:
        """The inputs of the text whose SHA-256 a scheme pins."""

    def misfit(self, vector: Vector, sizes: Sizes, tag_may_vary: bool = False) -> str | None:
        """Why a record cannot be of a scheme with these sizes, if its lengths tell."""
        if vector.ad and not self.interfaces[0].operations[0].takes_ad:
            return "it has associated data, which this scheme does not take"
        if vector.chain and vector.chain.output_range and sizes.output:
            return "it asks for outputs of many lengths, and this code gives one"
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

    def main_operation(self, interface: str) -> Operation:
        return next(each for each in self.interfaces if each.name == interface).operations[0]

    def changed_inputs(
        self, pool: Sequence[Vector], sizes: Sizes, depth: Depth
    ) -> Iterator[Forgery]:
        """Records from the pool with one input changed, which their output must not survive."""
        if sizes.output >= _SURE_BYTES:
            yield from changed_inputs(pool, self.protected, depth)

    def other_keys(self, pool: Sequence[Vector], sizes: Sizes, depth: Depth) -> Iterator[Keyed]:
        """A record, and what it must not survive: changes to one byte of its key."""
        if sizes.output >= _SURE_BYTES and self.key_changes:
            yield from other_keys(pool, self.key_changes, depth)

    def forgeries(self, pool: Sequence[Vector], sizes: Sizes, depth: Depth) -> Iterator[Forgery]:
        """What an operation that checks outputs must refuse, made from a pool of valid records."""
        if sizes.output:
            yield from TagForger(pool, sizes.output, depth).forgeries()
        yield from self.changed_inputs(pool, sizes, depth)
