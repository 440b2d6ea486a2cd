"""sLiSCP-light-256 for the MSP430, unrolled, on interleaved words (see simeck_unrolled.py).

X1 and X3, which enter the boxes, stay in registers that swap roles from step to step.
X0 and X2 wait in stack frames (see simeck_msp430.py). A data block leaves after nine steps.
"""

from copy import deepcopy

from simeck_msp430 import FLAGS, Msp430Simeck, Stored
from simeck_unrolled import SPIX_DATA_STEPS, SPIX_STEPS, Step
from sponge_listing import begin_file, comment, emit, function

X1, X3, X0, X2 = 0, 8, 16, 24


class State:
    def __init__(self) -> None:
        self.core = Msp430Simeck(words_per_frame=2)
        self.x1, self.x3 = self.core.registers()
        self.x0, self.x2 = self.core.in_state(X0), self.core.in_state(X2)

    def enter(self) -> None:
        self.core.enter()
        for word, offset in ((self.x1, X1), (self.x3, X3)):
            self.core.load(word, self.core.in_state(offset))
            self.core.interleave(word.upper)
        self.core.add_domain(self.x3)

    def mix(self, step: Step, new_x0: Stored, new_x2: Stored) -> None:
        u, v = self.x1, self.x3
        self.core.store(u, new_x0)
        self.core.xor_stored(u, self.x0)
        self.core.store(v, new_x2)
        self.core.xor_stored(v, self.x2)
        self.x0, self.x1, self.x2, self.x3 = new_x0, v, new_x2, u
        self.x3.owe_step_constant(step.step_constants[0])
        self.x1.owe_step_constant(step.step_constants[1])

    def mix_and_return(self, step: Step) -> None:
        self.mix(step, self.core.in_state(X0), self.core.in_state(X2))
        for word, offset in ((self.x1, X1), (self.x3, X3)):
            self.core.store(word, self.core.in_state(offset), holds_rate=True)
        self.core.leave()


def permutation(state: State) -> None:
    core = state.core
    state.enter()
    for number, step in enumerate(SPIX_STEPS, start=1):
        comment(f"step {number}")
        core.box(state.x1, step.box_constants[0])
        core.box(state.x3, step.box_constants[1])
        if number == SPIX_DATA_STEPS:
            emit(f"tst {FLAGS}", "jz 1f")
            deepcopy(state).mix_and_return(step)
            emit("1:")
        if number == len(SPIX_STEPS):
            state.mix_and_return(step)
        else:
            state.mix(step, core.in_frame(number, 0), core.in_frame(number, 1))


if __name__ == "__main__":
    begin_file(__doc__)
    spix = State()
    with function("sponge_permute"):
        permutation(spix)
    spix.core.conversion_routines(state_bytes=32)
