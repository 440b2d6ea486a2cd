"""sLiSCP-light-256 for the AVR, unrolled, on interleaved words (see simeck_unrolled.py).

X1, X2 and X3 stay in registers, which are renamed from step to step; only X0 is in memory.
The T flag says whether to leave after the nine steps of a data block.
"""

from copy import deepcopy
from dataclasses import dataclass

from simeck_avr import AvrSimeck
from simeck_unrolled import SPIX_DATA_STEPS, SPIX_STEPS, Step, Word
from sponge_listing import begin_file, comment, emit, function

X1, X3, X0, X2 = 0, 8, 16, 24
core = AvrSimeck()


@dataclass
class State:
    x0: Word
    x1: Word
    x3: Word
    x2: Word

    def mix(self, step: Step) -> None:
        u, v = self.x1, self.x3
        core.store_and_xor(u, self.x0)
        core.xor(self.x2, v)
        self.x1, self.x2, self.x3 = self.x2, v, u
        self.x3.owe_step_constant(step.step_constants[0])
        self.x1.owe_step_constant(step.step_constants[1])

    def mix_and_return(self, step: Step) -> None:
        core.settle(self.x1)
        self.mix(step)
        core.store_words([self.x1, self.x3, self.x2], (X1, X3, X2))
        emit("ret")


def permutation() -> None:
    state = State(core.word(X0), *core.load_words((X1, X3, X2), domain_word=1))
    for number, step in enumerate(SPIX_STEPS, start=1):
        comment(f"step {number}")
        core.box(state.x1, step.box_constants[0])
        core.box(state.x3, step.box_constants[1])
        if number == SPIX_DATA_STEPS:
            emit("brts 1f", "rjmp 2f", "1:")
            deepcopy(state).mix_and_return(step)
            emit("2:")
        if number == len(SPIX_STEPS):
            state.mix_and_return(step)
        else:
            state.mix(step)


if __name__ == "__main__":
    begin_file(__doc__)
    with function("sponge_permute"):
        permutation()
    core.conversion_routines(state_bytes=32)
