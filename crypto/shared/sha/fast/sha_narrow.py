"""32-bit words on a core with narrower registers, so that each hash is tuned once for both.

The whole message schedule is made first, on the stack, and the rounds pop it word by word.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

Word = list[str]  # registers, the least significant first
Operation = Literal["mov", "add", "xor", "and"]


@dataclass(frozen=True)
class At:
    """The word of this index from the base pointer."""

    index: int


# Popped from the stack; from the base pointer, which moves on; from the table of constants.
Stream = Literal["stack", "base", "table"]
Source = Word | At | Stream


class NarrowCore(ABC):
    words: list[Word]  # six; the last is not free while the base pointer or the table is in use
    rotation_cycles: tuple[int, int, int]  # by a bit to the left, a bit to the right, and a byte

    def __init__(self) -> None:
        self.lines: list[str] = []

    def _plan(self, right: int) -> tuple[int, int, int]:
        """The cycles, whole bytes and single bits of the cheapest way to rotate."""
        left_cycles, right_cycles, byte_cycles = self.rotation_cycles
        ways = [(whole, (right - 8 * whole + 16) % 32 - 16) for whole in range(4)]
        plans = [
            (whole % 2 * byte_cycles + max(bits * right_cycles, -bits * left_cycles), whole, bits)
            for whole, bits in ways
        ]
        # Of equals, one that moves no odd byte, since that may need a spare register.
        return min(plans, key=lambda plan: (plan[0], plan[1] % 2))

    def cycles_to_rotate(self, right: int) -> int:
        return self._plan(right)[0]

    def rotate(self, word: Word, right: int, spare: Word | None = None) -> Word:
        """Returns the same registers, perhaps in another order."""
        _, whole, bits = self._plan(right)
        word = self._rotate_bytes(word, whole, spare)
        for _ in range(abs(bits)):
            self._rotate_bit(word, bits > 0)
        return word

    @abstractmethod
    def _rotate_bytes(self, word: Word, count: int, spare: Word | None) -> Word: ...

    @abstractmethod
    def _rotate_bit(self, word: Word, is_right: bool) -> None: ...

    @abstractmethod
    def shift(self, word: Word, right: int) -> Word:
        """By fewer than 16 bits."""

    @abstractmethod
    def apply(self, operation: Operation, word: Word, source: Source) -> None: ...

    @abstractmethod
    def invert(self, word: Word) -> None: ...

    @abstractmethod
    def store(self, word: Word, place: At) -> None: ...

    @abstractmethod
    def enter(self, frame_words: int) -> None:
        """Makes a frame that starts with the block's words, and points the base at it."""

    @abstractmethod
    def move_base(self, words: int) -> None: ...

    @abstractmethod
    def slide(self, count: int, step: Callable[[], None]) -> None:
        """Repeats `step`, each time with the base one word further on; `step` must move it."""

    @abstractmethod
    def load_chain(self, words: list[Word], first: int, frame_words: int) -> None:
        """While nothing has been popped."""

    @abstractmethod
    def stage(self, constant: int, count: int, rounds: Callable[[Word], None]) -> None:
        """Repeats `rounds`, which is given the constant as a source. Uses the base pointer."""

    @abstractmethod
    def through_table(self, count: int, rounds: Callable[[], None]) -> None:
        """Repeats `rounds`, which in all must read the whole table of constants."""

    @abstractmethod
    def leave(self, state: list[Word] | int) -> None:
        """Adds the state to the chain: these words, or so many that are left in the frame."""
