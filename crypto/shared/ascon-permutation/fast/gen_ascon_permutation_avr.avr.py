"""The Ascon permutation for the AVR, unrolled (see ascon_unrolled.py).

14 register pairs hold state and temporaries; r30 is scratch and r31 is zero. Rotations by whole
bytes are renamings, which leaves 14 shifts of a word by one bit in each round.
"""

from dataclasses import dataclass

from ascon_unrolled import AsconCore, Limbs
from sponge_allocator import Trace, Value
from sponge_listing import begin_file, emit, function

ROTATIONS = ((19, 28), (39, 61), (1, 6), (17, 10), (41, 7))

Byte = tuple[Value, int]


@dataclass(frozen=True)
class Pair:
    """In a template, {0[0]} and {0[1]} are the low and the high register of a value."""

    number: int

    def __getitem__(self, half: int) -> str:
        return f"r{self.number + half}"


def _bytes_of(limbs: Limbs) -> list[Byte]:
    return [(value, half) for value in limbs for half in (0, 1)]


def _split(rotation: int) -> tuple[int, int]:
    """A right rotation as whole bytes and the fewest bits; negative bits go left."""
    whole_bytes = (rotation + 3) // 8
    return whole_bytes % 8, rotation - 8 * whole_bytes


def _transfer(template: str, pair: object, home: int) -> list[str]:
    assert isinstance(pair, Pair)
    return [template.format(register=pair[half], offset=home + half) for half in (0, 1)]


class AvrAscon(AsconCore):
    jump = "jmp"

    def __init__(self) -> None:
        self.trace = Trace(
            [Pair(number) for number in range(0, 28, 2)],
            load=lambda pair, home: _transfer("ldd {register}, Y + {offset}", pair, home),
            store=lambda pair, home: _transfer("std Y + {offset}, {register}", pair, home),
        )

    def _both(self, mnemonic: str, target: Value, source: Value) -> None:
        template = f"{mnemonic} {{0[0]}}, {{1[0]}}\n{mnemonic} {{0[1]}}, {{1[1]}}"
        self.trace.update(template, target, source)

    def copy(self, source: Value) -> Value:
        return self.trace.define("movw {0[0]}, {1[0]}", source)

    def xor(self, target: Value, source: Value) -> None:
        self._both("eor", target, source)

    def and_(self, target: Value, source: Value) -> None:
        self._both("and", target, source)

    def or_(self, target: Value, source: Value) -> None:
        self._both("or", target, source)

    def and_not(self, target: Value, dead_source: Value) -> None:
        self.invert(dead_source)
        self.and_(target, dead_source)

    def invert(self, target: Value) -> None:
        self.trace.update("com {0[0]}\ncom {0[1]}", target)

    def xor_byte(self, target: Value, constant: int) -> None:
        self.trace.update(f"ldi r30, {constant:#x}\neor {{0[0]}}, r30", target)

    def _shift(self, word: Limbs, bits: int) -> None:
        """Rotates right, or left if `bits` is negative."""
        for _ in range(bits):
            self.trace.read("mov r30, {0[0]}\nlsr r30", word[0])
            for value in reversed(word):
                self.trace.update("ror {0[1]}\nror {0[0]}", value)
        for _ in range(-bits):
            self.trace.update("lsl {0[0]}\nrol {0[1]}", word[0])
            for value in word[1:]:
                self.trace.update("rol {0[0]}\nrol {0[1]}", value)
            self.trace.update("adc {0[0]}, r31", word[0])

    def _xor_rotated(self, target: Limbs, source: Limbs, whole_bytes: int) -> None:
        for index, (value, half) in enumerate(_bytes_of(target)):
            other, other_half = _bytes_of(source)[(index + whole_bytes) % 8]
            self.trace.update(f"eor {{0[{half}]}}, {{1[{other_half}]}}", value, other)

    def _copy_rotated(self, word: Limbs, whole_bytes: int) -> Limbs:
        limbs = word[whole_bytes // 2 :] + word[: whole_bytes // 2]
        if whole_bytes % 2 == 0:
            return [self.copy(value) for value in limbs]
        template = "mov {0[0]}, {1[1]}\nmov {0[1]}, {2[0]}"
        return [self.trace.define(template, limbs[i], limbs[(i + 1) % 4]) for i in range(4)]

    def diffuse(self, index: int, word: Limbs) -> Limbs:
        (first_bytes, first_bits), (second_bytes, second_bits) = map(_split, ROTATIONS[index])
        if first_bits * second_bits > 0:
            # Both rotations shift the same way: one copy passes through both.
            copy = self._copy_rotated(word, 0)
            self._shift(copy, first_bits)
            self._xor_rotated(word, copy, first_bytes)
            self._shift(copy, second_bits - first_bits)
            self._xor_rotated(word, copy, second_bytes)
            return word
        result = self._copy_rotated(word, first_bytes)
        self._shift(result, first_bits)
        self._xor_rotated(result, word, 0)
        self._shift(word, second_bits)
        self._xor_rotated(result, word, second_bytes)
        return result


if __name__ == "__main__":
    begin_file(__doc__)
    with function("sponge_permute"):
        core = AvrAscon()
        emit("clr r31", "andi r22, DOMAIN_MASK", "breq 1f", "jmp .Ldata_block", "1:")
        core.print_rounds()
        emit("clr r1", "ret", ".Ldata_block:")
        core.print_data_entry()
