"""Interleaved Simeck words on the AVR: a round is 24 cycles, and half a cycle for its constant."""

from simeck_unrolled import Half, SimeckCore, Word
from sponge_listing import emit, function

WORD_REGISTERS = (2, 10, 18)
TEMPORARY = 26  # and 27
# Each byte of a step constant has two bits, so three registers hold every small constant.
CONSTANT_REGISTERS = {1: 0, 2: 30, 3: 31}

# (limb, limb, distance): exchanging these bit groups in turn interleaves four plain bytes.
_EXCHANGES = ((0, 1, 4), (2, 3, 4), (0, 1, 1), (2, 3, 1), (0, 2, 2), (1, 3, 2))
_LIMB_OF_BIG_ENDIAN_BYTE = (3, 1, 2, 0)
_MASKS = {1: 0x55, 2: 0x33, 4: 0x0F}


def _exchange_bits(half: Half, first: int, second: int, distance: int) -> None:
    low, high, t = (f"r{number}" for number in (half.limbs[first], half.limbs[second], TEMPORARY))
    right = [f"swap {t}"] if distance == 4 else [f"lsr {t}"] * distance
    left = [f"swap {t}"] if distance == 4 else [f"lsl {t}"] * distance
    emit(f"mov {t}, {low}", *right, f"eor {t}, {high}", f"andi {t}, {_MASKS[distance]:#x}")
    emit(f"eor {high}, {t}", *left, f"eor {low}, {t}")


def _rotate(register: int) -> None:
    emit(f"lsl r{register}", f"adc r{register}, r1")


class AvrSimeck(SimeckCore):
    limb_count = 4

    def xor_constant(self, register: int, constant: int) -> None:
        if constant & 0x80:
            emit(f"com r{register}")
            constant ^= 0xFF
        if constant:
            self.xor_register(register, CONSTANT_REGISTERS[constant])

    def xor_register(self, target: int, source: int) -> None:
        emit(f"eor r{target}, r{source}")

    def xor_round_function(self, x: Half, y: Half) -> None:
        for index, limb in enumerate(x.limbs):
            following = (index + 1) % self.limb_count
            copy = TEMPORARY + index % 2
            if copy == TEMPORARY:
                emit(f"movw r{copy}, r{limb}")
            if following == 0:
                _rotate(copy)
            self.xor_register(y.limbs[following], copy)
            _rotate(copy)
            emit(f"{'or' if x.inverted else 'and'} r{copy}, r{x.limbs[following]}")
            self.xor_register(y.limbs[following], copy)

    def call_on_half(self, routine: str, offset: int) -> None:
        emit(f"point_into_state 30, {offset}", f"call {routine}")

    def load(self, half: Half, offset: int, base: str = "Y") -> None:
        emit(*(f"ldd r{limb}, {base} + {offset + at}" for at, limb in enumerate(half.limbs)))

    def store(self, half: Half, offset: int, base: str = "Y") -> None:
        emit(*(f"std {base} + {offset + at}, r{limb}" for at, limb in enumerate(half.limbs)))

    def load_plain(self, half: Half, offset: int, base: str = "Y") -> None:
        self.load(Half([half.limbs[index] for index in _LIMB_OF_BIG_ENDIAN_BYTE]), offset, base)
        for exchange in _EXCHANGES:
            _exchange_bits(half, *exchange)

    def store_plain(self, half: Half, offset: int, base: str = "Y") -> None:
        for exchange in reversed(_EXCHANGES):
            _exchange_bits(half, *exchange)
        self.store(Half([half.limbs[index] for index in _LIMB_OF_BIG_ENDIAN_BYTE]), offset, base)

    def load_words(self, offsets: tuple[int, int, int], domain_word: int) -> list[Word]:
        """Loads three words, of which the first two hold the rate, and adds the domain."""
        domain = TEMPORARY + 1
        emit(f"mov r{domain}, r22", f"andi r{domain}, DOMAIN_MASK")
        emit("clt", f"cpse r{domain}, r1", "set")
        emit("ldi r30, 1", "mov r0, r30", "ldi r30, 2", "ldi r31, 3")
        words = [self.word(first) for first in WORD_REGISTERS]
        for index, (word, offset) in enumerate(zip(words, offsets, strict=True)):
            (self.load_plain if index < 2 else self.load)(word.upper, offset)
            self.load(word.lower, offset + 4)
        for bit in (0, 1):
            emit(f"sbrc r{domain}, {bit}")
            self.xor_constant(words[domain_word].lower.limbs[bit], 1)
        return words

    def store_words(self, words: list[Word], offsets: tuple[int, int, int]) -> None:
        for index, (word, offset) in enumerate(zip(words, offsets, strict=True)):
            self.settle(word)
            (self.store_plain if index < 2 else self.store)(word.upper, offset)
            self.store(word.lower, offset + 4)

    def store_and_xor(self, word: Word, stored: Word) -> None:
        """(stored, word) = (word, word ^ stored), where `stored` is in the state."""
        for register, offset in zip(word.limbs, stored.limbs, strict=True):
            emit(f"ldd r{TEMPORARY}, Y + {offset}", f"std Y + {offset}, r{register}")
            self.xor_register(register, TEMPORARY)
        for half, other in zip(word, stored, strict=True):
            half.owed, other.owed = half.owed ^ other.owed, half.owed

    def conversion_routines(self, state_bytes: int) -> None:
        self.capacity_routines(state_bytes)
        half = self.word(WORD_REGISTERS[0]).upper
        with function("simeck_interleave_half"):
            self.load_plain(half, 0, "Z")
            self.store(half, 0, "Z")
            emit("ret")
        with function("simeck_restore_half"):
            self.load(half, 0, "Z")
            self.store_plain(half, 0, "Z")
            emit("ret")
