"""SHA-1 unrolled. Rotations of the state are put off until a shifted operand does them for free."""

from dataclasses import dataclass, replace

from sha_formulas import BLOCK_WORDS, SHA1_CONSTANTS, SHA1_ROUNDS, SHA1_STAGE_ROUNDS
from sha_thumb import set_to, thumb_listing

_RECENT = ["r8", "r9", "r10"]  # the schedule's last three words
_BLOCK, _CONSTANT, _SPARE = "r12", "r11", "r5"
_LOADED = ["r5", "r6", "r7"]


@dataclass(frozen=True)
class Value:
    register: str
    owed: int = 0  # the rotation to the right that gives the value

    def operand(self, less: int = 0) -> str:
        right = (self.owed - less) % 32
        return f"{self.register}, ror #{right}" if right else self.register


def _slot(t: int) -> str:
    return f"[sp, #{4 * (t % BLOCK_WORDS)}]"


def _schedule(t: int) -> list[str]:
    word = _RECENT[t % 3]
    if t < BLOCK_WORDS:
        return [
            f"ldr {word}, [{_BLOCK}, #{4 * t}]",
            f"rev {word}, {word}",
            f"str {word}, {_slot(t)}",
        ]
    return [
        *(f"ldr {r}, {_slot(t - back)}" for r, back in zip(_LOADED, (8, 14, 16), strict=True)),
        *("eors r5, r6", "eors r5, r7", f"eor {word}, r5", f"ror {word}, {word}, #31"),
        *([f"str {word}, {_slot(t)}"] if t + 8 < SHA1_ROUNDS else []),
    ]


def _add_term(e: Value, first: Value, *steps: tuple[str, Value]) -> list[str]:
    lines, source = [], first.register
    for name, value in steps:
        lines.append(f"{name} {_SPARE}, {source}, {value.operand(first.owed)}")
        source = _SPARE
    return [*lines, f"adds {e.register}, {e.register}, {Value(_SPARE, first.owed).operand()}"]


def _function(stage: int, b: Value, c: Value, d: Value, e: Value) -> list[str]:
    if stage == 0:
        return _add_term(e, c, ("eors", d), ("ands", b), ("eors", d))
    if stage == 2:
        return _add_term(e, c, ("eors", d), ("ands", b)) + _add_term(e, c, ("ands", d))
    return _add_term(e, c, ("eors", d), ("eors", b))


def _body() -> list[str]:
    lines = [
        "push {r4-r11, lr}",
        "sub sp, #64",
        "mov lr, r0",
        f"mov {_BLOCK}, r1",
        "ldm lr, {r0-r4}",
    ]
    a, b, c, d, e = (Value(f"r{n}") for n in range(5))
    for t in range(SHA1_ROUNDS):
        stage, place = divmod(t, SHA1_STAGE_ROUNDS)
        if place == 0:
            lines += set_to(_CONSTANT, SHA1_CONSTANTS[stage])
        lines += [*_schedule(t), f"add {e.register}, {_CONSTANT}, {e.operand()}"]
        e = Value(e.register)
        lines += [f"add {e.register}, {_RECENT[t % 3]}", *_function(stage, b, c, d, e)]
        lines.append(f"add {e.register}, {e.register}, {a.operand(5)}")
        a, b, c, d, e = e, a, replace(b, owed=b.owed + 2), c, d
    lines.append("ldm lr, {r5-r9}")
    for n, value in enumerate((a, b, c, d, e), 5):
        lines.append(f"add r{n}, r{n}, {value.operand()}")
    return [*lines, "stm lr, {r5-r9}", "add sp, #64", "pop {r4-r11, pc}"]


print(thumb_listing("sha1_compress", _body()))
