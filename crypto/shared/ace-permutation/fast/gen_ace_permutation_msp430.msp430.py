"""The ACE permutation for the MSP430, unrolled, on interleaved words (see simeck_unrolled.py).

A step starts with A and E in registers and ends with the next A and E there; in between, C takes
the registers of A. D, C and B wait in stack frames (see simeck_msp430.py).
"""

from simeck_msp430 import Msp430Simeck
from simeck_unrolled import ACE_STEPS
from sponge_listing import begin_file, comment, function

A, C, B, E, D = 0, 8, 16, 24, 32
core = Msp430Simeck(words_per_frame=3)


def permutation() -> None:
    core.enter()
    core.call_on_half("simeck_interleave_half", C)
    a, e = core.registers()
    core.load(a, core.in_state(A))
    core.interleave(a.upper)
    core.load(e, core.in_state(E))
    core.add_domain(e)
    d, c, b = (core.in_state(offset) for offset in (D, C, B))
    for number, step in enumerate(ACE_STEPS, start=1):
        comment(f"step {number}")
        if number == len(ACE_STEPS):
            new_d, new_c, new_b = (core.in_state(offset) for offset in (D, C, B))
        else:
            new_d, new_c, new_b = (core.in_frame(number, position) for position in range(3))
        core.box(a, step.box_constants[0])
        core.box(e, step.box_constants[2])
        core.store(a, new_c)
        core.xor(a, e)
        a.owe_step_constant(step.step_constants[2])
        core.store(a, new_d)
        core.xor_stored(e, d)
        e.owe_step_constant(step.step_constants[1])
        a, e = e, a
        core.load(e, c)
        core.box(e, step.box_constants[1])
        core.store(e, new_b)
        core.xor_stored(e, b)
        e.owe_step_constant(step.step_constants[0])
        d, c, b = new_d, new_c, new_b
    core.store(a, core.in_state(A), holds_rate=True)
    core.store(e, core.in_state(E))
    core.call_on_half("simeck_restore_half", C)
    core.leave()


if __name__ == "__main__":
    begin_file(__doc__)
    with function("sponge_permute"):
        permutation()
    core.conversion_routines(state_bytes=40)
