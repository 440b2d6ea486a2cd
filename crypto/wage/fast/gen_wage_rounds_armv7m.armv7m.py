"""The 111 rounds of WAGE for ARMv7-M, unrolled, with the 37 cells in ten registers, four to each.

Four rounds make a group. Within it cells keep their numbers, so round k works k cells higher than
the specification says, and its feedback is cell 37 + k. The linear part of all four feedbacks is
computed on whole words. After the group the registers are renamed, which shifts by four cells.

wage_permute takes the state at r0, at any address, and destroys every other register.
"""

from collections.abc import Sequence

from sponge_listing import comment, emit, function
from thumb_listing import begin_thumb_file

ROUNDS, GROUP = 111, 4
SB, WGP = "r2", "r3"
TEMPORARIES = ("r0", "r1")
CONSTANTS_OFFSET = 256
TAPS = (8, 6, 12, 13, 19, 24, 26, 30, 31)

# In a round, cell `target` takes in the table's entry for cell `source`.
Lookup = tuple[int, str, int]
LOOKUPS: Sequence[Lookup] = (
    (5, SB, 8),
    (11, SB, 15),
    (19, WGP, 18),
    (37, WGP, 36),
    (24, SB, 27),
    (30, SB, 34),
)


def look_up(words: Sequence[str], lookups: Sequence[Lookup], round_: int) -> None:
    """Two at a time, because a load straight after another takes one cycle."""
    for start in range(0, len(lookups), 2):
        pair = list(zip(TEMPORARIES, lookups[start : start + 2], strict=True))
        for temporary, (_, _, source) in pair:
            word, byte = divmod(source + round_, 4)
            emit(f"ubfx {temporary}, {words[word]}, #{8 * byte}, #7")
        for temporary, (_, table, _) in pair:
            emit(f"ldrb {temporary}, [{table}, {temporary}]")
        for temporary, (target, _, _) in pair:
            word, byte = divmod(target + round_, 4)
            xor(words[word], temporary, 8 * byte)


def xor(target: str, source: str, left: int = 0) -> None:
    """A negative count shifts right."""
    shift = f", {'lsl' if left > 0 else 'lsr'} #{abs(left)}" if left else ""
    emit(f"eors {target}, {target}, {source}{shift}")


def linear_feedback(words: Sequence[str]) -> None:
    """Turns the first word into four feedbacks, all but their WGP terms and constants."""
    feedback = words[0]
    emit(
        f"and r0, {feedback}, #0x01010101",
        f"eors {feedback}, r0",
        "rsb r0, r0, r0, lsl #4",
        f"eor {feedback}, {feedback}, r0, lsl #4",  # twice omega of each cell
        f"eor {feedback}, {words[TAPS[0] // 4]}, {feedback}, lsr #1",
    )
    for tap in TAPS[1:]:
        word, byte = divmod(tap, 4)
        xor(feedback, words[word], -8 * byte)
        if byte:
            xor(feedback, words[word + 1], 32 - 8 * byte)


def group(words: list[str], number: int, rounds: int) -> None:
    feedback = words[0]
    extended = [*words, feedback]
    # Round 3 taps cell 11 after round 0 has changed it; no other tap sees a change of this group.
    look_up(extended, LOOKUPS[:2], 0)
    linear_feedback(words)

    emit(f"ldrd r0, r1, [{SB}, #{CONSTANTS_OFFSET + 8 * number}]")
    if rounds < GROUP:
        emit("bic r0, r0, #0xff000000")
    xor(words[4], "r0", 24)
    xor(words[5], "r0", -8)
    xor(feedback, "r1")
    xor(words[9], feedback, 8)
    emit(f"lsrs {feedback}, {feedback}, #24")

    look_up(extended, LOOKUPS[2:], 0)
    for round_ in range(1, rounds):
        look_up(extended, LOOKUPS, round_)


def permutation() -> None:
    words = ["r4", "r5", "r6", "r7", "r8", "r9", "r10", "r11", "r12", "lr"]
    emit("push {r0, lr}")
    emit(*(f"ldr {word}, [r0, #{4 * index}]" for index, word in enumerate(words[:9])))
    emit(f"ldrb {words[9]}, [r0, #36]")
    emit(f"movw {SB}, #:lower16:wage_tables", f"movt {SB}, #:upper16:wage_tables")
    emit(f"add {WGP}, {SB}, #128")

    whole_groups, last_rounds = divmod(ROUNDS, GROUP)
    for number in range(whole_groups):
        comment(f"from round {GROUP * number}")
        group(words, number, GROUP)
        words = [*words[1:], words[0]]

    comment("the last group is a round short, so the state starts at its cell 3")
    emit(f"lsr r0, {words[0]}, #24", "push {r0}")
    group(words, whole_groups, last_rounds)
    emit("pop {r1}", "ldr r0, [sp]")
    for index, word in enumerate(words[1:]):
        emit(f"orr r1, r1, {word}, lsl #8", f"str r1, [r0, #{4 * index}]", f"lsr r1, {word}, #24")
    emit("strb r1, [r0, #36]", "pop {r0, pc}")


if __name__ == "__main__":
    begin_thumb_file(__doc__)
    with function("wage_permute"):
        permutation()
