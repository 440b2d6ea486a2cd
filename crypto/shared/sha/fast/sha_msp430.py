"""Words as two registers. r14 is the base pointer and r15 reads the table."""

from collections.abc import Callable

from sha_narrow import At, NarrowCore, Operation, Source, Word

_SAVED = [f"r{n}" for n in range(4, 11)]
_POINTERS = {"stack": "r1", "base": "r14", "table": "r15"}


class Msp430(NarrowCore):
    rotation_cycles = (3, 3, 6)

    def __init__(self) -> None:
        super().__init__()
        self.words = [[f"r{first}", f"r{first + 1}"] for first in range(4, 16, 2)]

    def _rotate_bytes(self, word: Word, count: int, spare: Word | None) -> Word:
        low, high = word
        if count % 2:
            assert spare
            self.lines += [f"mov.b {low}, {spare[0]}", f"xor.b {high}, {spare[0]}"]
            self.lines += [f"xor {spare[0]}, {low}", f"xor {spare[0]}, {high}"]
            self.lines += [f"swpb {low}", f"swpb {high}"]
        return [high, low] if count >= 2 else word

    def _rotate_bit(self, word: Word, is_right: bool) -> None:
        low, high = word
        if is_right:
            self.lines += [f"bit #1, {low}", f"rrc {high}", f"rrc {low}"]
        else:
            self.lines += [f"rla {low}", f"rlc {high}", f"adc {low}"]

    def shift(self, word: Word, right: int) -> Word:
        low, high = word
        if right >= 8:
            # The XORs cancel all of `high` but the byte that crosses into `low`.
            self.lines += [f"swpb {low}", f"swpb {high}", f"xor.b {high}, {low}"]
            self.lines += [f"xor {high}, {low}", f"mov.b {high}, {high}"]
        for bit in range(right % 8):
            is_top_clear = bit > 0 or right >= 8
            self.lines += [f"rra {high}"] if is_top_clear else ["clrc", f"rrc {high}"]
            self.lines.append(f"rrc {low}")
        return word

    def apply(self, operation: Operation, word: Word, source: Source) -> None:
        for i, half in enumerate(word):
            match source:
                case At(index):
                    given = f"{4 * index + 2 * i}(r14)" if index or i else "@r14"
                case str():
                    given = f"@{_POINTERS[source]}+"
                case _:
                    given = source[i]
            name = "addc" if operation == "add" and i else operation
            self.lines.append(f"{name} {given}, {half}")

    def invert(self, word: Word) -> None:
        self.lines += [f"xor #-1, {half}" for half in word]

    def store(self, word: Word, place: At) -> None:
        self.lines += [f"mov {half}, {4 * place.index + 2 * i}(r14)" for i, half in enumerate(word)]

    def enter(self, frame_words: int) -> None:
        self.lines += [f"push {register}" for register in (*_SAVED, "r12")]
        self.lines += [f"sub #{4 * frame_words}, r1", "mov r1, r14"]
        for i in range(32):  # by bytes, as the block may lie at an odd address
            self.lines += ["mov.b @r13+, r4", "mov.b @r13+, r5", "swpb r4", "bis r5, r4"]
            self.lines.append(f"mov r4, {2 * (i ^ 1)}(r14)")

    def move_base(self, words: int) -> None:
        self.lines.append(f"add #{4 * words}, r14")

    def slide(self, count: int, step: Callable[[], None]) -> None:
        self.lines += [f"mov #{count}, r15", "1:"]
        step()
        self.lines += ["dec r15", "jnz 1b"]

    def load_chain(self, words: list[Word], first: int, frame_words: int) -> None:
        self.lines += [f"mov {4 * frame_words}(r1), r15", f"add #{4 * first}, r15"]
        for word in words:
            self.apply("mov", word, "table")

    def stage(self, constant: int, count: int, rounds: Callable[[Word], None]) -> None:
        for _ in range(count):  # unrolled, as no register is left to count in
            rounds([f"#{constant & 0xFFFF}", f"#{constant >> 16}"])

    def through_table(self, count: int, rounds: Callable[[], None]) -> None:
        self.lines += ["mov #sha256_constants, r15", "1:"]
        rounds()
        self.lines += ["cmp #sha256_constants + 256, r15", "jeq 2f", "br #1b", "2:"]

    def leave(self, state: list[Word] | int) -> None:
        if isinstance(state, int):
            self.lines.append(f"mov {4 * state}(r1), r15")
            halves = ["@r1+"] * 2 * state
        else:
            self.lines.append("mov @r1, r15")
            halves = [half for word in state for half in word]
        for i, half in enumerate(halves):
            self.lines.append(f"{'addc' if i % 2 else 'add'} {half}, {2 * i}(r15)")
        self.lines += ["incd r1", *(f"pop {register}" for register in reversed(_SAVED)), "ret"]
