"""Words as four registers. Y is the base pointer, Z reads the table and r0 carries bytes."""

from collections.abc import Callable

from sha_narrow import At, NarrowCore, Operation, Source, Word

_SAVED = [f"r{n}" for n in (*range(2, 18), 28, 29)]
_COUNTER = "r26"
_MOST_DISPLACEMENT = 63


class Avr(NarrowCore):
    rotation_cycles = (5, 6, 0)

    def __init__(self) -> None:
        super().__init__()
        self.words = [[f"r{first + i}" for i in range(4)] for first in range(2, 26, 4)]

    def _rotate_bytes(self, word: Word, count: int, spare: Word | None) -> Word:
        return word[count:] + word[:count]

    def _shift_bit(self, word: Word) -> None:
        self.lines += [f"lsr {word[-1]}", *(f"ror {byte}" for byte in reversed(word[:-1]))]

    def _rotate_bit(self, word: Word, is_right: bool) -> None:
        if is_right:
            self.lines.append(f"bst {word[0]}, 0")
            self._shift_bit(word)
            self.lines.append(f"bld {word[3]}, 7")
        else:
            self.lines += [f"lsl {word[0]}", *(f"rol {byte}" for byte in word[1:])]
            self.lines.append(f"adc {word[0]}, r1")

    def shift(self, word: Word, right: int) -> Word:
        kept, dropped = word[right // 8 :], word[: right // 8]
        self.lines += [f"clr {byte}" for byte in dropped]
        for _ in range(right % 8):
            self._shift_bit(kept)
        return kept + dropped

    def apply(self, operation: Operation, word: Word, source: Source) -> None:
        if operation == "mov" and isinstance(source, list) and word in self.words:
            assert source in self.words
            self.lines += [f"movw {word[i]}, {source[i]}" for i in (0, 2)]
            return
        for i, byte in enumerate(word):
            given = byte if operation == "mov" else "r0"
            match source:
                case At(index):
                    assert 4 * index + i <= _MOST_DISPLACEMENT
                    self.lines.append(f"ldd {given}, Y + {4 * index + i}")
                case "stack":
                    self.lines.append(f"pop {given}")
                case "base":
                    self.lines.append(f"ld {given}, Y+")
                case "table":
                    self.lines.append(f"lpm {given}, Z+")
                case _:
                    given = source[i]
            if given != byte:
                names = {"mov": "mov", "add": "adc" if i else "add", "xor": "eor", "and": "and"}
                self.lines.append(f"{names[operation]} {byte}, {given}")

    def invert(self, word: Word) -> None:
        self.lines += [f"com {byte}" for byte in word]

    def store(self, word: Word, place: At) -> None:
        self.lines += [f"std Y + {4 * place.index + i}, {byte}" for i, byte in enumerate(word)]

    def _loop(self, counter: str, count: int, body: Callable[[], None]) -> None:
        self.lines += [f"ldi {counter}, {count}", "1:"]
        body()
        self.lines += [f"dec {counter}", "breq 2f", "rjmp 1b", "2:"]

    def enter(self, frame_words: int) -> None:
        self.lines += [f"push {register}" for register in (*_SAVED, "r25", "r24")]
        size = 4 * frame_words
        self.lines += ["in r28, 0x3d", "in r29, 0x3e"]
        self.lines += [f"subi r28, lo8({size})", f"sbci r29, hi8({size})"]
        self.lines += ["in r0, 0x3f", "cli", "out 0x3e, r29", "out 0x3f, r0", "out 0x3d, r28"]
        self.lines += ["adiw r28, 1", "movw r30, r22"]
        for i in range(64):
            self.lines += ["ld r0, Z+", f"std Y + {i ^ 3}, r0"]

    def move_base(self, words: int) -> None:
        self.lines += [f"subi r28, lo8({-4 * words})", f"sbci r29, hi8({-4 * words})"]

    def slide(self, count: int, step: Callable[[], None]) -> None:
        self._loop(_COUNTER, count, step)

    def load_chain(self, words: list[Word], first: int, frame_words: int) -> None:
        above = 4 * frame_words + 1
        self.lines += ["in r30, 0x3d", "in r31, 0x3e"]
        self.lines += [f"subi r30, lo8({-above})", f"sbci r31, hi8({-above})"]
        self.lines += ["ld r26, Z+", "ld r27, Z", f"adiw r26, {4 * first}"]
        self.lines += [f"ld {byte}, X+" for word in words for byte in word]

    def stage(self, constant: int, count: int, rounds: Callable[[Word], None]) -> None:
        held = ["r28", "r29", "r30", "r31"]
        self.lines += [f"ldi {held[i]}, {constant >> 8 * i & 0xFF}" for i in range(4)]
        self._loop(_COUNTER, count, lambda: rounds(held))

    def through_table(self, count: int, rounds: Callable[[], None]) -> None:
        self.lines += ["ldi r30, lo8(sha256_constants)", "ldi r31, hi8(sha256_constants)"]
        self._loop(_COUNTER, count, rounds)

    def leave(self, state: list[Word] | int) -> None:
        if isinstance(state, int):
            self.lines += [f"ldd r30, Y + {4 * state}", f"ldd r31, Y + {4 * state + 1}"]
            for _ in range(state):
                self.apply("mov", self.words[0], "stack")
                self._add_to_chain(self.words[0])
            self.lines += ["pop r0", "pop r0"]
        else:
            self.lines += ["pop r30", "pop r31"]
            for word in state:
                self._add_to_chain(word)
        self.lines += [*(f"pop {register}" for register in reversed(_SAVED)), "ret"]

    def _add_to_chain(self, word: Word) -> None:
        for i, byte in enumerate(word):
            self.lines += ["ld r0, Z", f"{'adc' if i else 'add'} r0, {byte}", "st Z+, r0"]
