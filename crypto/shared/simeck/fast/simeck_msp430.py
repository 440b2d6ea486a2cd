"""Interleaved Simeck words on the MSP430: a round is 18 cycles, and half a cycle for its constant.

Two words are in registers. The others wait on the stack in two frames: a step writes one frame in
the order in which the next step reads it, so that every read is a two-cycle auto-increment.
"""

from dataclasses import dataclass

from simeck_unrolled import Half, SimeckCore, Word
from sponge_listing import emit, function

STATE = "r4"
STACK = "sp"
FLAGS = "r15"
_TEMPORARY = "r13"
_READER = "r14"
_WORD_REGISTERS = (5, 9)
_MASKS = {4: 0x0F0F, 2: 0x3333, 1: 0x5555}


@dataclass
class Stored:
    """A word in memory, whose limbs are offsets from `base`."""

    base: str
    word: Word


def _exchange_bytes(even: str, odd: str) -> list[str]:
    """Between big-endian bytes as loaded, (1, 0) and (3, 2), and the pairs (1, 3) and (0, 2)."""
    t = _TEMPORARY
    exchange = [f"mov {even}, {t}", f"xor.b {odd}, {t}", f"xor {t}, {even}", f"xor {t}, {odd}"]
    return [f"swpb {odd}", *exchange, f"swpb {odd}"]


def _exchange_bits(even: str, odd: str, distance: int) -> list[str]:
    t = _TEMPORARY
    select = [f"xor {odd}, {t}", f"and #{_MASKS[distance]:#x}, {t}", f"xor {t}, {odd}"]
    right, left = [f"rra {t}"] * distance, [f"rla {t}"] * distance
    return [f"mov {even}, {t}", *right, *select, *left, f"xor {t}, {even}"]


def _rotate(count: int) -> list[str]:
    return [f"rla {_TEMPORARY}", f"adc {_TEMPORARY}"] * count


class Msp430Simeck(SimeckCore):
    limb_count = 2

    def __init__(self, words_per_frame: int) -> None:
        self.frame_bytes = 8 * words_per_frame
        self.reader_offset: int | None = None

    def xor_constant(self, register: int, constant: int) -> None:
        emit(f"xor #{-1 if constant == 0xFFFF else hex(constant)}, r{register}")

    def xor_register(self, target: int, source: int) -> None:
        emit(f"xor r{source}, r{target}")

    def xor_round_function(self, x: Half, y: Half) -> None:
        x_even, x_odd, y_even, y_odd = (f"r{limb}" for limb in x.limbs + y.limbs)
        t, combine = _TEMPORARY, "bis" if x.inverted else "and"
        emit(f"mov {x_odd}, {t}", *_rotate(1), f"xor {t}, {y_even}")
        emit(*_rotate(2), f"{combine} {x_even}, {t}", f"xor {t}, {y_even}")
        emit(f"mov {x_even}, {t}", f"xor {t}, {y_odd}")
        emit(*_rotate(2), f"{combine} {x_odd}, {t}", f"xor {t}, {y_odd}")

    def call_on_half(self, routine: str, offset: int) -> None:
        emit(f"point_into_state {_READER}, {offset}", f"call #{routine}")

    def registers(self) -> tuple[Word, Word]:
        return self.word(_WORD_REGISTERS[0]), self.word(_WORD_REGISTERS[1])

    def in_state(self, offset: int) -> Stored:
        return Stored(STATE, self.word(offset, stride=2))

    def in_frame(self, step: int, position: int) -> Stored:
        return Stored(STACK, self.word(step % 2 * self.frame_bytes + 8 * position, stride=2))

    def enter(self) -> None:
        emit(f"sub #{2 * self.frame_bytes}, {STACK}")

    def leave(self) -> None:
        emit(f"add #{2 * self.frame_bytes}, {STACK}", "ret")

    def _read(self, mnemonic: str, word: Word, stored: Stored) -> None:
        for register, offset in zip(word.limbs, stored.word.limbs, strict=True):
            if stored.base == STATE:
                emit(f"{mnemonic} {offset}({STATE}), r{register}")
                continue
            if offset != self.reader_offset:
                emit(f"mov {STACK}, {_READER}", *([f"add #{offset}, {_READER}"] if offset else []))
            emit(f"{mnemonic} @{_READER}+, r{register}")
            self.reader_offset = offset + 2

    def load(self, word: Word, stored: Stored) -> None:
        self._read("mov", word, stored)
        word.owe_as(stored.word)

    def xor_stored(self, word: Word, stored: Stored) -> None:
        self._read("xor", word, stored)
        word.owe_also(stored.word)

    def store(self, word: Word, stored: Stored, *, holds_rate: bool = False) -> Stored:
        """A word that goes to the state owes nothing; with the rate, its registers are spoilt."""
        if stored.base == STATE:
            self.settle(word)
        if holds_rate:
            self.restore(word.upper)
        for register, offset in zip(word.limbs, stored.word.limbs, strict=True):
            emit(f"mov r{register}, {offset}({stored.base})")
        stored.word.owe_as(word)
        return stored

    def interleave(self, half: Half) -> None:
        even, odd = (f"r{limb}" for limb in half.limbs)
        emit(*_exchange_bytes(even, odd))
        for distance in _MASKS:
            emit(*_exchange_bits(even, odd, distance))

    def restore(self, half: Half) -> None:
        even, odd = (f"r{limb}" for limb in half.limbs)
        for distance in reversed(_MASKS):
            emit(*_exchange_bits(even, odd, distance))
        emit(*_exchange_bytes(even, odd))

    def add_domain(self, word: Word) -> None:
        t = _TEMPORARY
        even, odd = word.lower.limbs
        emit(f"and #DOMAIN_MASK, {FLAGS}", f"mov {FLAGS}, {t}", f"and #1, {t}", f"xor {t}, r{even}")
        emit(f"mov {FLAGS}, {t}", f"rra {t}", f"xor {t}, r{odd}")

    def conversion_routines(self, state_bytes: int) -> None:
        """The routines on one half change only r11 to r13."""
        self.capacity_routines(state_bytes)
        for verb, convert in (("interleave", self.interleave), ("restore", self.restore)):
            with function(f"simeck_{verb}_half"):
                emit(f"mov @{_READER}, r11", f"mov 2({_READER}), r12")
                convert(Half([11, 12]))
                emit(f"mov r11, 0({_READER})", f"mov r12, 2({_READER})", "ret")
