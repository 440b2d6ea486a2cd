"""Unrolls a shape for the AVR. X walks the key schedule, and Z looks up tables in flash.

The state is held already substituted: adding a key byte loads it straight into ZL. A column takes
three doublings, not four, as its four differences sum to zero. A state of over 16 bytes lies at Y.
"""

from collections.abc import Sequence

from rijndael_shapes import (
    REGISTER_STATE_BYTES,
    WIDE_FACTORS,
    Round,
    Shape,
    function,
    listing,
    table,
    times,
)

STATE = [f"r{n}" for n in (0, 18, 19, 24, 25, *range(2, 13))]
_EXTRA = ["r13", "r14"]
_SUM, _U, _V, _W = "r20", "r21", "r22", "r23"
Place = str | int  # a register, or an offset from Y


def mix_column(a: str, b: str, c: str, d: str) -> list[str]:
    return [
        "ldi ZH, hi8(aes_doubles)",
        *(f"mov ZL, {a}", f"eor ZL, {b}", f"mov {_SUM}, ZL", f"lpm {_U}, Z"),
        *(f"mov ZL, {c}", f"eor ZL, {d}", f"eor {_SUM}, ZL", f"lpm {_V}, Z"),
        *(f"mov ZL, {b}", f"eor ZL, {c}", f"lpm {_W}, Z"),
        *(f"eor {x}, {y}" for x, y in ((a, _U), (b, _W), (c, _V), (d, _U), (d, _V), (d, _W))),
        *(f"eor {x}, {_SUM}" for x in (a, b, c, d)),
    ]


def _widen(column: Sequence[str]) -> list[str]:
    lines = []
    for k, byte in enumerate(column):
        lines.append(f"mov ZL, {byte}")
        for j, extra in enumerate(_EXTRA):
            lines.append(f"ldi ZH, hi8(hd_products + {256 * (2 * k + j)})")
            lines += [f"lpm {_SUM}, Z", f"eor {extra}, {_SUM}"] if k else [f"lpm {extra}, Z"]
    return lines


class _Encryption:
    def __init__(self, shape: Shape) -> None:
        self.lines: list[str] = []
        self.frame_bytes = 0
        self._state: list[Place] = []
        start = self._new_state(shape.input_bytes)
        for first in range(0, shape.input_bytes, 4):
            column = STATE[first : first + 4] if start is None else STATE[:4]
            self.lines += [
                "movw ZL, r20",
                *(f"ldd {r}, Z + {first + i}" for i, r in enumerate(column)),
            ]
            self._finish(column, start)
        for each in shape.rounds[:-1]:
            self._round(each)

    def _new_state(self, size: int) -> int | None:
        """Where it starts in the frame, clear of the old one; None for registers."""
        self._old, self._state = self._state, []
        if size <= REGISTER_STATE_BYTES:
            return None
        start = len(self._old) if self._old[:1] == [0] else 0
        self.frame_bytes = max(self.frame_bytes, start + size)
        return start

    def _finish(self, column: Sequence[str], start: int | None) -> None:
        """Adds the key, and substitutes for the next round."""
        self.lines.append("ldi ZH, hi8(aes_sbox)")
        for register in column:
            self.lines += ["ld ZL, X+", f"eor ZL, {register}", f"lpm {register}, Z"]
            self._state.append(register if start is None else start + len(self._state))
            if start is not None:
                self.lines.append(f"std Y + {self._state[-1]}, {register}")

    def _fetch(self, place: Place, spare: str) -> str:
        if isinstance(place, str):
            return place
        self.lines.append(f"ldd {spare}, Y + {place}")
        return spare

    def _round(self, each: Round) -> None:
        start = self._new_state(each.output_bytes)
        for sources in each.columns:
            column = [
                self._fetch(self._old[i], spare) for i, spare in zip(sources, STATE, strict=False)
            ]
            is_wide = each.kind == "wide"
            self.lines += (_widen(column) if is_wide else []) + mix_column(*column)
            self._finish(column + _EXTRA * is_wide, start)

    def last_round(self, each: Round) -> None:
        self.lines += ["pop ZH", "pop ZL"]
        for position in each.sources:
            byte = self._fetch(self._state[position], _U)
            self.lines += [f"ld {_SUM}, X+", f"eor {_SUM}, {byte}", f"st Z+, {_SUM}"]


def _move_stack(by: int) -> list[str]:
    """Leaves Y at the lowest byte in use."""
    return [
        *("in YL, 0x3d", "in YH, 0x3e", f"subi YL, lo8({-by})", f"sbci YH, hi8({-by})"),
        *("in r0, 0x3f", "cli", "out 0x3e, YH", "out 0x3f, r0", "out 0x3d, YL", "adiw YL, 1"),
    ]


def _encrypt(shape: Shape) -> list[str]:
    body = _Encryption(shape)
    body.last_round(shape.rounds[-1])
    frame, is_wide = body.frame_bytes, any(each.kind == "wide" for each in shape.rounds)
    used = STATE[5:] * (shape.input_bytes <= REGISTER_STATE_BYTES) + _EXTRA * is_wide
    saved = used + ["YL", "YH"] * bool(frame)
    return [
        *(f"push {register}" for register in saved),
        *(_move_stack(-frame) if frame else []),
        *("push r22", "push r23", "movw XL, r24"),
        *body.lines,
        *(_move_stack(frame)[:-1] if frame else []),
        *(f"pop {register}" for register in reversed(saved)),
        "ret",
    ]


def _setup(shape: Shape) -> list[str]:
    size, word = 4 * shape.key_words, ["r18", "r19", "r20", "r21"]
    lines = ["push YL", "push YH", "movw YL, r24", "movw XL, r22", "ldi ZH, hi8(aes_sbox)"]
    for i in range(size):
        lines += [f"ld {word[i % 4]}, X+", f"std Y + {i}, {word[i % 4]}"]
    for step in shape.schedule():
        for register in word * step.is_substituted:
            lines += [f"mov ZL, {register}", f"lpm {register}, Z"]
        if step.constant:
            word = word[1:] + word[:1]
            lines += [f"ldi r22, {step.constant}", f"eor {word[0]}, r22"]
        for register in word:
            lines += ["ld r22, Y+", f"eor {register}, r22", f"std Y + {size - 1}, {register}"]
    return [*lines, "pop YH", "pop YL", "ret"]


def generate(shape: Shape) -> str:
    products = [cell for pair in WIDE_FACTORS for factor in pair for cell in times(factor, False)]
    return listing(
        [
            "#include <avr/io.h>",
            *function(f"{shape.prefix}_setup", _setup(shape)),
            *function(f"{shape.prefix}_encrypt", _encrypt(shape)),
            *table("aes_sbox", ".progmem", 256, times(1)),
            *table("aes_doubles", ".progmem", 256, times(2, False)),
            *(table("hd_products", ".progmem", 256, products) if shape.prefix == "hd" else []),
        ]
    )
