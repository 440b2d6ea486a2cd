"""The Ascon permutation for the MSP430, unrolled (see ascon_unrolled.py).

11 registers hold state and temporaries. Rotating a word by 16 bits is a renaming, by one bit
costs 5 cycles, and by 8 bits costs 12 if the word is copied anyway. Each word of the linear layer
is factored so that these come cheapest.
"""

from ascon_unrolled import LIMBS, AsconCore, Limbs
from sponge_allocator import Trace, Value
from sponge_listing import begin_file, emit, function

# A copy that rotates by a byte pays when it saves at least this many shifts by one bit.
_SHIFTS_WORTH_A_BYTE = 3


def _split(rotation: int) -> tuple[int, int]:
    """A right rotation as whole limbs and the fewest bits; negative bits go left."""
    limbs = (rotation + 7) // 16
    return limbs % LIMBS, rotation - 16 * limbs


class Msp430Ascon(AsconCore):
    jump = "br #"

    def __init__(self) -> None:
        self.trace = Trace(
            [f"r{number}" for number in range(5, 16)],
            load=lambda register, home: [f"mov {f'{home}(r4)' if home else '@r4'}, {register}"],
            store=lambda register, home: [f"mov {register}, {home}(r4)"],
        )

    def copy(self, source: Value) -> Value:
        return self.trace.define("mov {1}, {0}", source)

    def xor(self, target: Value, source: Value) -> None:
        self.trace.update("xor {1}, {0}", target, source)

    def and_(self, target: Value, source: Value) -> None:
        self.trace.update("and {1}, {0}", target, source)

    def or_(self, target: Value, source: Value) -> None:
        self.trace.update("bis {1}, {0}", target, source)

    def and_not(self, target: Value, dead_source: Value) -> None:
        self.trace.update("bic {1}, {0}", target, dead_source)

    def invert(self, target: Value) -> None:
        self.trace.update("inv {0}", target)

    def xor_byte(self, target: Value, constant: int) -> None:
        self.trace.update(f"xor #{constant:#x}, {{0}}", target)

    def _rotate(self, word: Limbs, rotation: int) -> Limbs:
        limbs, bits = _split(rotation)
        for _ in range(bits):
            self.trace.read("bit #1, {0}", word[0])
            for value in reversed(word):
                self.trace.update("rrc {0}", value)
        for _ in range(-bits):
            self.trace.update("rla {0}", word[0])
            for value in word[1:]:
                self.trace.update("rlc {0}", value)
            self.trace.update("adc {0}", word[0])
        return word[limbs:] + word[:limbs]

    def _rotated_copy(self, word: Limbs, rotation: int) -> Limbs:
        if abs(_split(rotation)[1]) - abs(_split(rotation - 8)[1]) < _SHIFTS_WORTH_A_BYTE:
            return self._rotate([self.copy(value) for value in word], rotation)
        template = "mov {2}, {0}\nxor.b {1}, {0}\nxor {1}, {0}\nswpb {0}"
        copy = [self.trace.define(template, word[i], word[(i + 1) % LIMBS]) for i in range(LIMBS)]
        return self._rotate(copy, rotation - 8)

    def _xor_word(self, target: Limbs, source: Limbs) -> Limbs:
        for target_limb, source_limb in zip(target, source, strict=True):
            self.xor(target_limb, source_limb)
        return target

    def _chained(self, word: Limbs, first: int, second: int) -> Limbs:
        """One copy passes through both rotations."""
        copy = self._rotated_copy(word, first)
        self._xor_word(word, copy)
        return self._xor_word(word, self._rotate(copy, second - first))

    def _forked(self, word: Limbs, first: int, second: int) -> Limbs:
        """A copy takes the first rotation and the word itself the second."""
        result = self._xor_word(self._rotated_copy(word, first), word)
        return self._xor_word(result, self._rotate(word, second))

    def _nested(self, word: Limbs, first: int, second: int) -> Limbs:
        """The first rotation is applied to the sum of the word and the rest of the second."""
        inner = self._xor_word(self._rotated_copy(word, second - first), word)
        return self._xor_word(word, self._rotate(inner, first))

    def diffuse(self, index: int, word: Limbs) -> Limbs:
        factoring, first, second = (
            (self._nested, 19, 28),
            (self._forked, 39, 61),
            (self._forked, 6, 1),
            (self._nested, 17, 10),
            (self._chained, 7, 41),
        )[index]
        return factoring(word, first, second)


if __name__ == "__main__":
    begin_file(__doc__)
    with function("sponge_permute"):
        core = Msp430Ascon()
        emit("bit #DOMAIN_MASK, r15", "jz 1f", "br #.Ldata_block", "1:")
        core.print_rounds()
        emit("ret", ".Ldata_block:")
        core.print_data_entry()
