"""SHA-1 unrolled. The schedule is made first, while all the low registers are free."""

from sha_formulas import BLOCK_WORDS, SHA1_CONSTANTS, SHA1_ROUNDS, SHA1_STAGE_ROUNDS
from sha_thumb import armv6m_block_to_stack, thumb_listing

_FRAME_BYTES = 4 * SHA1_ROUNDS
_SPARE, _HOLDS_27, _HOLDS_2, _CONSTANT = "r0", "r1", "r2", "r12"


def _schedule() -> list[str]:
    recent = ["r2", "r3", "r4"]  # word t is in the one of index t % 3
    lines = ["movs r1, #31", *(f"ldr {recent[t % 3]}, [sp, #{4 * t}]" for t in (13, 14, 15))]
    for t in range(BLOCK_WORDS, SHA1_ROUNDS):
        word = recent[t % 3]
        for back in (8, 14, 16):
            lines += [f"ldr r0, [sp, #{4 * (t - back)}]", f"eors {word}, r0"]
        lines += [f"rors {word}, r1", f"str {word}, [sp, #{4 * t}]"]
    return lines


def _terms(stage: int, a: str, b: str, c: str, d: str) -> list[list[tuple[str, str]]]:
    rotated = [("movs", a), ("rors", _HOLDS_27)]
    if stage == 0:
        return [rotated, [("movs", c), ("eors", d), ("ands", b), ("eors", d)]]
    if stage == 2:
        return [rotated, [("movs", c), ("eors", d), ("ands", b)], [("movs", c), ("ands", d)]]
    return [rotated, [("movs", c), ("eors", d), ("eors", b)]]


def _rounds() -> list[str]:
    lines = [f"movs {_HOLDS_27}, #27", f"movs {_HOLDS_2}, #2"]
    a, b, c, d, e = (f"r{n}" for n in range(3, 8))
    for t in range(SHA1_ROUNDS):
        stage, place = divmod(t, SHA1_STAGE_ROUNDS)
        if place == 0:
            lines += [f"ldr r0, ={SHA1_CONSTANTS[stage]}", f"mov {_CONSTANT}, r0"]
            lines += ["b 1f", ".ltorg", "1:"]
        lines += [f"ldr {_SPARE}, [sp, #{4 * t}]", f"adds {e}, {_SPARE}", f"add {e}, {_CONSTANT}"]
        for term in _terms(stage, a, b, c, d):
            lines += [
                *(f"{name} {_SPARE}, {source}" for name, source in term),
                f"adds {e}, {_SPARE}",
            ]
        lines.append(f"rors {b}, {_HOLDS_2}")
        a, b, c, d, e = e, a, b, c, d
    return lines


def _body() -> list[str]:
    return [
        *("push {r4-r7, lr}", f"sub sp, #{_FRAME_BYTES}", "mov lr, r0"),
        *armv6m_block_to_stack(),
        *_schedule(),
        *("mov r0, lr", "ldm r0!, {r3-r7}"),
        *_rounds(),
        "mov r0, lr",
        *(line for i in range(5) for line in (f"ldr r1, [r0, #{4 * i}]", f"adds r{3 + i}, r1")),
        *("stm r0!, {r3-r7}", f"add sp, #{_FRAME_BYTES}", "pop {r4-r7, pc}"),
    ]


print(thumb_listing("sha1_compress", _body()))
