"""SHA-256 with a and e in registers, and a to d and e to h as two rings in the frame."""

from functools import partial
from itertools import permutations

from sha_formulas import (
    BLOCK_WORDS,
    SHA256_ROUNDS,
    SIGMA_OF_A,
    SIGMA_OF_E,
    SIGMA_OF_OLD,
    SIGMA_OF_RECENT,
    Sigma,
    constant_table,
    listing,
)
from sha_narrow import At, NarrowCore, Word

_STATE_WORDS = 8
_FRAME_WORDS = SHA256_ROUNDS + _STATE_WORDS


def _rotations(
    core: NarrowCore, result: Word, word: Word, amounts: tuple[int, ...], spare: Word
) -> Word:
    """The XOR of rotations of `word` by Horner's rule, in the order that costs least."""
    plans = [
        [amount - following for amount, following in zip(order, (*order[1:], 0), strict=True)]
        for order in permutations(amounts)
    ]
    for i, step in enumerate(min(plans, key=lambda plan: sum(map(core.cycles_to_rotate, plan)))):
        core.apply("xor" if i else "mov", result, word)
        result = core.rotate(result, step, spare)
    return result


def _schedule_step(core: NarrowCore) -> None:
    total, word, rotated, spare = core.words[:4]

    def add_sigma(back: int, sigma: Sigma) -> None:
        core.apply("mov", word, At(15 - back))
        result = _rotations(core, rotated, word, sigma[:2], spare)
        core.apply("xor", result, core.shift(word, sigma[2]))
        core.apply("add", total, result)

    core.apply("mov", total, "base")  # the base is now 15 words before the new one
    core.apply("add", total, At(15 - 7))
    add_sigma(15, SIGMA_OF_OLD)
    add_sigma(2, SIGMA_OF_RECENT)
    core.store(total, At(15))


def _four_rounds(core: NarrowCore) -> None:
    a, e, b_xor_c, first, second = core.words[:5]
    for turn in range(4):
        _, b, _, d = (At((i - turn) % 4) for i in range(4))
        _, f, g, h = (At(4 + (i - turn) % 4) for i in range(4))
        total = _rotations(core, first, e, SIGMA_OF_E, second)
        core.apply("add", total, h)
        core.apply("add", total, "stack")
        core.apply("add", total, "table")
        # The two halves of the choice have no bit in common, so they may be added.
        core.apply("mov", second, f)
        core.apply("and", second, e)
        core.apply("add", total, second)
        core.invert(e)
        core.apply("and", e, g)
        core.apply("add", total, e)

        # Until it is loaded anew, e is a spare.
        sigma = _rotations(core, second, a, SIGMA_OF_A, e)
        core.apply("mov", e, b)
        core.apply("xor", a, e)  # the next round's b ^ c
        core.apply("and", b_xor_c, a)
        core.apply("xor", b_xor_c, e)  # the majority
        a, b_xor_c = b_xor_c, a
        core.apply("add", a, sigma)
        core.apply("add", a, total)
        core.apply("mov", e, d)
        core.apply("add", e, total)
        core.store(a, d)
        core.store(e, h)


def generate(core: NarrowCore, table_section: str) -> str:
    a, e, b_xor_c = core.words[:3]
    core.enter(_FRAME_WORDS)
    core.slide(SHA256_ROUNDS - BLOCK_WORDS, partial(_schedule_step, core))
    core.move_base(BLOCK_WORDS)  # to the rings, which follow the schedule
    for first in (0, 4):
        core.load_chain(core.words[:4], first, _FRAME_WORDS)
        for i, word in enumerate(core.words[:4]):
            core.store(word, At(first + i))
    core.apply("mov", e, At(4))
    core.apply("mov", a, At(0))
    core.apply("mov", b_xor_c, At(1))
    core.apply("xor", b_xor_c, At(2))
    core.through_table(SHA256_ROUNDS // 4, partial(_four_rounds, core))
    core.leave(_STATE_WORDS)
    return listing("sha256_compress", core.lines, constant_table(table_section))
