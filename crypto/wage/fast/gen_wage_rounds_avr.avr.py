"""The 111 rounds of WAGE for the AVR, unrolled.

Cells are renamed, never shifted: the feedback takes the place of the cell that leaves, and since
111 = 3 * 37 every cell ends where it began. 28 of them are in registers at a time. The tables are
in flash, which takes the same time at every address; Z's high byte changes once a round.
"""

from collections import deque
from collections.abc import Iterator

from sponge_allocator import Trace, Value
from sponge_listing import begin_file, emit, function

ROUNDS = 111
CELL_COUNT = 37
OMEGA_FEEDBACK = 0x78
TAPS = (6, 24, 8, 12, 13, 26, 30, 31, 19)


def round_constants() -> Iterator[int]:
    constant = 0x7F
    while True:
        yield constant
        constant = constant >> 1 | ((constant ^ constant >> 1) & 1) << 6


class Register:
    def __init__(self) -> None:
        self.trace = Trace(
            [f"r{number}" for number in range(28)],
            load=lambda register, home: [f"ldd {register}, Y + CELL({home})"],
            store=lambda register, home: [f"std Y + CELL({home}), {register}"],
        )
        self.cells = deque(self.trace.from_memory(home) for home in range(CELL_COUNT))
        self.table = ""

    def xor_entry(self, target: Value, table: str, index: Value) -> None:
        if table != self.table:
            self.trace.read(f"ldi r31, hi8({table})")
            self.table = table
        self.trace.read("mov r30, {0}\nlpm r30, Z", index)
        self.trace.update("eor {0}, r30", target)

    def linear_feedback(self, constant: int) -> None:
        """Turns S0 into the feedback, all but its WGP term."""
        # The bit shifted out selects `constant` or `constant ^ OMEGA_FEEDBACK` without a branch.
        difference = ((constant ^ OMEGA_FEEDBACK) - constant) % 256
        self.trace.update(
            f"lsr {{0}}\nsbc r30, r30\nandi r30, {difference}\nsubi r30, {-constant % 256}\n"
            "eor {0}, r30",
            self.cells[0],
        )
        for tap in TAPS:
            self.trace.update("eor {0}, {1}", self.cells[0], self.cells[tap])

    def round(self, number: int, middle_constant: int, feedback_constant: int) -> None:
        s = self.cells
        self.trace.read(f"/* round {number} */")
        self.linear_feedback(feedback_constant)
        self.trace.update(f"ldi r30, {middle_constant}\neor {{0}}, r30", s[19])
        # S5 gets its term a round early, as S6, so that it can leave the registers sooner.
        sb = [(5, 8)] * (number == 0) + [(6, 9)] * (number < ROUNDS - 1)
        sb += [(24, 27), (11, 15), (30, 34)]
        look_ups = [("wage_sb", sb), ("wage_wgp", [(19, 18), (0, 36)])]
        for table, pairs in sorted(look_ups, key=lambda group: group[0] != self.table):
            for target, index in pairs:
                self.xor_entry(s[target], table, s[index])
        s.rotate(-1)


def rounds() -> None:
    register, constants = Register(), round_constants()
    for number in range(ROUNDS):
        register.round(number, next(constants), next(constants))
    for cell in register.cells:
        register.trace.store(cell)
    register.trace.print()
    emit("clr r1", "ret")


if __name__ == "__main__":
    begin_file(__doc__)
    with function("wage_rounds"):
        rounds()
