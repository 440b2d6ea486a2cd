"""The unrolled Ascon permutation on 16-bit limbs: MSP430 registers or AVR register pairs.

The substitution runs on one limb of each word at a time and the diffusion on one word at a time.
The allocator keeps in registers whatever the next layer needs first, so that only part of the
state passes through memory.
"""

from abc import ABC, abstractmethod

from sponge_allocator import Trace, Value
from sponge_listing import emit

ROUNDS = 12
DATA_ROUNDS = 8
LIMBS = 4
_DATA_ENTRY = ".Ldata_rounds"

Limbs = list[Value]


def _home(word: int, limb: int) -> int:
    return 8 * word + 2 * limb


class AsconCore(ABC):
    """Records operations on limbs for one architecture. The first operand is the target."""

    trace: Trace
    jump: str

    @abstractmethod
    def copy(self, source: Value) -> Value: ...

    @abstractmethod
    def xor(self, target: Value, source: Value) -> None: ...

    @abstractmethod
    def and_(self, target: Value, source: Value) -> None: ...

    @abstractmethod
    def or_(self, target: Value, source: Value) -> None: ...

    @abstractmethod
    def and_not(self, target: Value, dead_source: Value) -> None: ...

    @abstractmethod
    def invert(self, target: Value) -> None: ...

    @abstractmethod
    def xor_byte(self, target: Value, constant: int) -> None: ...

    @abstractmethod
    def diffuse(self, index: int, word: Limbs) -> Limbs:
        """The linear layer of word `index`. It may change the limbs, and return others."""

    def substitute(self, x0: Value, x1: Value, x2: Value, x3: Value, x4: Value) -> Limbs:
        """The S-box in terms of a = x1 ^ x2, b = x3 ^ x4 and c = x0 ^ x4."""
        a, b = x2, x3
        self.xor(a, x1)
        y1 = self.copy(x3)
        self.xor(y1, x1)
        self.xor(b, x4)
        c = self.copy(x0)
        self.xor(c, x4)
        self.and_(x4, b)  # y2 = ~(x4 & b ^ a)
        self.xor(x4, a)
        self.invert(x4)
        self.or_(x0, b)  # y3 = (x0 | b) ^ a
        self.xor(x0, a)
        self.or_(y1, a)  # y1 = (x1 ^ x3 | a) ^ c
        self.xor(y1, c)
        self.xor(a, c)  # y0 = (a ^ c | x1) ^ b
        self.or_(a, x1)
        self.xor(a, b)
        self.and_not(x1, c)  # y4 = x1 & ~c ^ b
        self.xor(x1, b)
        return [a, y1, x4, x0, x1]

    def round(self, state: list[Limbs], number: int) -> None:
        self.trace.read(f"/* round {number} */")
        self.xor_byte(state[2][0], (15 - number) << 4 | number)
        for limb in range(LIMBS):
            for word, value in enumerate(self.substitute(*(x[limb] for x in state))):
                state[word][limb] = self.trace.rehome(value, _home(word, limb))
        for word in range(len(state)):
            diffused = enumerate(self.diffuse(word, state[word]))
            state[word] = [self.trace.rehome(value, _home(word, limb)) for limb, value in diffused]

    def print_rounds(self) -> None:
        state = [
            [self.trace.from_memory(_home(word, limb)) for limb in range(LIMBS)]
            for word in range(5)
        ]
        for number in range(ROUNDS):
            if number == ROUNDS - DATA_ROUNDS:
                self.trace.entry(_DATA_ENTRY)
            self.round(state, number)
        for limbs in state:
            for value in limbs:
                self.trace.store(value)
        self.trace.print()

    def print_data_entry(self) -> None:
        """Joins the rounds where the shorter permutation starts."""
        self.trace.print_entry(_DATA_ENTRY)
        emit(f"{self.jump} {_DATA_ENTRY}")
