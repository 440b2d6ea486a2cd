"""What the unrolled ACE and SPIX permutations share on the AVR and the MSP430.

A 32-bit half is interleaved over n limbs (four bytes or two words): limb t holds bits t, t + n,
t + 2n and so on. A rotation of the half is then a renaming of limbs and a short rotation of each.

Constants are applied as late as possible. A half remembers the mask that it still owes, and an
all-ones mask is never paid inside the permutation: the round function of an inverted half is the
same with OR in place of AND.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

from sponge_listing import emit, function

ALL_ONES = 0xFFFFFFFF
ROUND_CONSTANT = 0xFFFFFFFE
STEP_CONSTANT = 0xFFFFFF00
ROUNDS = 8


@dataclass
class Half:
    limbs: list[int]  # register numbers, or offsets in memory
    owed: int = 0

    @property
    def inverted(self) -> bool:
        return self.owed >> 31 == 1


@dataclass
class Word:
    upper: Half
    lower: Half

    def __iter__(self) -> Iterator[Half]:
        return iter((self.upper, self.lower))

    @property
    def limbs(self) -> list[int]:
        return self.upper.limbs + self.lower.limbs

    def owe_step_constant(self, constant: int) -> None:
        self.upper.owed ^= ALL_ONES
        self.lower.owed ^= STEP_CONSTANT | constant

    def owe_also(self, other: "Word") -> None:
        self.upper.owed ^= other.upper.owed
        self.lower.owed ^= other.lower.owed

    def owe_as(self, other: "Word") -> None:
        self.upper.owed, self.lower.owed = other.upper.owed, other.lower.owed


@dataclass(frozen=True)
class Step:
    box_constants: list[int]
    step_constants: list[int]


def _steps(count: int, boxes: int, step_constant_stride: int) -> list[Step]:
    bits = [1] * 7
    while len(bits) < (count + 2) * boxes * ROUNDS:
        bits.append(bits[-7] ^ bits[-6])

    def constants(start: int, stride: int) -> list[int]:
        return [sum(bits[start + m + stride * b] << b for b in range(8)) for m in range(boxes)]

    starts = range(0, count * boxes * ROUNDS, boxes * ROUNDS)
    return [
        Step(constants(start, boxes), constants(start + 7 * boxes, step_constant_stride))
        for start in starts
    ]


ACE_STEPS = _steps(16, boxes=3, step_constant_stride=1)
SPIX_STEPS = _steps(18, boxes=2, step_constant_stride=2)
SPIX_DATA_STEPS = 9


class SimeckCore(ABC):
    """Prints operations on interleaved words for one architecture."""

    limb_count: int

    @abstractmethod
    def xor_constant(self, register: int, constant: int) -> None: ...

    @abstractmethod
    def xor_register(self, target: int, source: int) -> None: ...

    @abstractmethod
    def xor_round_function(self, x: Half, y: Half) -> None:
        """y ^= f(x), where x owes nothing or all ones."""

    @abstractmethod
    def call_on_half(self, routine: str, offset: int) -> None: ...

    def word(self, first: int, stride: int = 1) -> Word:
        limbs = [first + stride * index for index in range(2 * self.limb_count)]
        return Word(Half(limbs[: self.limb_count]), Half(limbs[self.limb_count :]))

    def _pay(self, half: Half, mask: int) -> None:
        half.owed ^= mask
        for index, register in enumerate(half.limbs):
            positions = range(index, 32, self.limb_count)
            if constant := sum((mask >> bit & 1) << place for place, bit in enumerate(positions)):
                self.xor_constant(register, constant)

    def settle(self, word: Word) -> None:
        for half in word:
            self._pay(half, half.owed)

    def xor(self, target: Word, source: Word) -> None:
        for target_limb, source_limb in zip(target.limbs, source.limbs, strict=True):
            self.xor_register(target_limb, source_limb)
        target.owe_also(source)

    def box(self, word: Word, constant: int) -> None:
        x, y = word
        for index in range(ROUNDS):
            self._pay(x, x.owed ^ (ALL_ONES if x.inverted else 0))
            self.xor_round_function(x, y)
            y.owed ^= ROUND_CONSTANT | constant >> index & 1
            x, y = y, x

    def capacity_routines(self, state_bytes: int) -> None:
        """Between calls only the capacity is interleaved; the rate is bytes 0-3 and 8-11."""
        for verb in ("interleave", "restore"):
            with function(f"simeck_{verb}_capacity"):
                for offset in (4, *range(12, state_bytes, 4)):
                    self.call_on_half(f"simeck_{verb}_half", offset)
                emit("ret")
