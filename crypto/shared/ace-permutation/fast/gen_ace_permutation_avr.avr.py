"""The ACE permutation for the AVR, unrolled, on interleaved words (see simeck_unrolled.py).

A, C and E, which enter the boxes, stay in registers that are renamed from step to step.
B and D are in memory, and each costs one load and one store a step.
"""

from simeck_avr import TEMPORARY, AvrSimeck
from simeck_unrolled import ACE_STEPS, Word
from sponge_listing import begin_file, comment, emit, function

A, C, B, E, D = 0, 8, 16, 24, 32
core = AvrSimeck()


def mix_with_d(a: Word, e: Word, d: Word) -> None:
    """(d, e) = (a ^ e, d ^ e), two bytes at a time for the sake of movw."""
    for pair in range(0, 8, 2):
        for index, temporary in enumerate((TEMPORARY, TEMPORARY + 1), start=pair):
            emit(f"ldd r{temporary}, Y + {d.limbs[index]}")
            core.xor_register(temporary, e.limbs[index])
            core.xor_register(e.limbs[index], a.limbs[index])
            emit(f"std Y + {d.limbs[index]}, r{e.limbs[index]}")
        emit(f"movw r{e.limbs[pair]}, r{TEMPORARY}")
    for a_half, e_half, d_half in zip(a, e, d, strict=True):
        d_half.owed, e_half.owed = a_half.owed ^ e_half.owed, d_half.owed ^ e_half.owed


def settle_in_memory(stored: Word, spare: Word) -> None:
    for half, registers in zip(stored, spare, strict=True):
        core.load(registers, half.limbs[0])
    spare.owe_as(stored)
    core.settle(spare)
    for half, registers in zip(stored, spare, strict=True):
        core.store(registers, half.limbs[0])


def permutation() -> None:
    a, c, e = core.load_words((A, C, E), domain_word=2)
    b, d = core.word(B), core.word(D)
    for number, step in enumerate(ACE_STEPS, start=1):
        comment(f"step {number}")
        for word, constant in zip((a, c, e), step.box_constants, strict=True):
            core.box(word, constant)
        if number == len(ACE_STEPS):
            core.settle(c)
        core.store_and_xor(c, b)
        mix_with_d(a, e, d)
        a, c, e = e, a, c
        for word, constant in zip((e, a, d), step.step_constants, strict=True):
            word.owe_step_constant(constant)
    core.store_words([a, c, e], (A, C, E))
    settle_in_memory(d, spare=a)
    emit("ret")


if __name__ == "__main__":
    begin_file(__doc__)
    with function("sponge_permute"):
        permutation()
    core.conversion_routines(state_bytes=40)
