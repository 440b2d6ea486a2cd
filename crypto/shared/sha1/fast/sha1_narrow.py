"""SHA-1 with its five words in registers, which are renamed instead of moved."""

from functools import partial

from sha_formulas import BLOCK_WORDS, SHA1_CONSTANTS, SHA1_ROUNDS, SHA1_STAGE_ROUNDS, listing
from sha_narrow import At, NarrowCore, Operation, Word


def _schedule_step(core: NarrowCore) -> None:
    word = core.words[0]
    core.apply("mov", word, "base")  # the base is now 15 words before the new one
    for back in (14, 8, 3):
        core.apply("xor", word, At(15 - back))
    core.store(core.rotate(word, -1), At(15))


def _terms(stage: int, b: Word, c: Word, d: Word) -> list[list[tuple[Operation, Word]]]:
    """The stage's function as terms to be added, each of which needs only one spare word."""
    if stage == 0:
        return [[("mov", c), ("xor", d), ("and", b), ("xor", d)]]
    if stage == 2:
        return [[("mov", c), ("xor", d), ("and", b)], [("mov", c), ("and", d)]]
    return [[("mov", c), ("xor", d), ("xor", b)]]


def _five_rounds(core: NarrowCore, stage: int, constant: Word) -> None:
    a, b, c, d, e, spare = core.words
    for _ in range(5):
        core.apply("add", e, "stack")
        core.apply("add", e, constant)
        core.apply("mov", spare, a)
        core.apply("add", e, core.rotate(spare, -5))
        for term in _terms(stage, b, c, d):
            for operation, source in term:
                core.apply(operation, spare, source)
            core.apply("add", e, spare)
        a, b, c, d, e = e, a, core.rotate(b, 2), c, d


def generate(core: NarrowCore) -> str:
    state = core.words[:5]
    core.enter(SHA1_ROUNDS)
    core.slide(SHA1_ROUNDS - BLOCK_WORDS, partial(_schedule_step, core))
    core.load_chain(state, 0, SHA1_ROUNDS)
    for stage, constant in enumerate(SHA1_CONSTANTS):
        core.stage(constant, SHA1_STAGE_ROUNDS // 5, partial(_five_rounds, core, stage))
    core.leave(state)
    return listing("sha1_compress", core.lines)
