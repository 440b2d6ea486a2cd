"""Unrolls a shape for the Cortex-M0+, in the manner of our AES: one table of 1 KiB, whose entries
are rotated into place by Horner's rule. A state of 16 bytes is in r0 to r3, a larger one on the
stack. r4 is the sum, r5 an index, r6 the table, r7 the rotation, and r12 the key schedule."""

from collections.abc import Callable, Sequence

from rijndael_shapes import REGISTER_STATE_BYTES, Round, Shape
from rijndael_thumb import COLUMN_TABLE, WIDE_TABLE, assemble, byte_of

_HALF_FRAME = 48  # a wide column takes two words
_REACH = 32  # of LDRB's offset
_COPY_WORD = [
    "ldrb r2, [r1, #3]",
    *(line for i in (2, 1, 0) for line in (f"ldrb r3, [r1, #{i}]", "lsls r2, #8", "orrs r2, r3")),
    "adds r1, #4",
]

Fetch = Callable[[str, int], list[str]]  # puts a byte of the state into a register


def _constant(register: str, value: str) -> list[str]:
    """The pool at the function's end would be out of reach."""
    return [f"ldr {register}, ={value}", "b 9f", ".ltorg", "9:"]


def _from_registers(index: str, position: int) -> list[str]:
    return byte_of(index, f"r{position // 4}", position % 4)


def _from_stack(places: Sequence[int]) -> Fetch:
    """r0 points to the state, and r3 to its second 32 bytes."""
    return lambda index, at: [
        f"ldrb {index}, [{'r3' if places[at] >= _REACH else 'r0'}, #{places[at] % _REACH}]"
    ]


def _column(column: Sequence[int], fetch: Fetch, load: str = "ldr") -> list[str]:
    lines = [*fetch("r4", column[3]), "lsls r4, #2", f"{load} r4, [r6, r4]"]
    for source in column[2::-1]:
        lines += [
            "rors r4, r7",
            *fetch("r5", source),
            "lsls r5, #2",
            f"{load} r5, [r6, r5]",
            "eors r4, r5",
        ]
    return lines


def _round_in_registers(each: Round) -> list[str]:
    lines = []
    for number, column in enumerate(each.columns):
        lines += _column(column, _from_registers) + [f"mov r{8 + number}, r4"] * (number < 3)
    lines += ["mov r5, r12", "ldm r5!, {r0-r3}", "mov r12, r5", "eors r3, r4"]
    return lines + [line for n in range(3) for line in (f"mov r4, r{8 + n}", f"eors r{n}, r4")]


def _round_on_stack(each: Round, fetch: Fetch, start: int) -> list[str]:
    lines = ["mov r2, r12"]
    for number, column in enumerate(each.columns):
        lines += [
            *_column(column, fetch),
            "ldm r2!, {r5}",
            "eors r4, r5",
            f"str r4, [sp, #{start + 4 * number}]",
        ]
    return [*lines, "mov r12, r2"]


def _wide_round(each: Round, fetch: Fetch, start: int) -> list[str]:
    """r1 sums the last two bytes, and r3 is their table."""
    lines = _constant("r3", WIDE_TABLE)
    for number, column in enumerate(each.columns):
        for row in (3, 2, 1, 0):
            entry, extra = ("r4", "r1") if row == 3 else ("r2", "r2")
            lines += [*fetch("r5", column[row]), "lsls r5, #2", f"ldr {entry}, [r6, r5]"]
            lines += ["rors r4, r7", "eors r4, r2"] * (row < 3)
            lines += ["lsls r5, #1", "adds r5, r3", f"ldrh {extra}, [r5, #{2 * row}]"]
            lines += ["eors r1, r2"] * (row < 3)
        key = 6 * number
        lines += ["mov r5, r12", f"ldrh r2, [r5, #{key + 4}]", "eors r1, r2"]
        if key % 4:
            lines += [f"ldrh r2, [r5, #{key + 2}]", "lsls r2, #16", "eors r4, r2"]
        lines += [f"{'ldrh' if key % 4 else 'ldr'} r2, [r5, #{key}]", "eors r4, r2"]
        lines += [
            f"str r4, [sp, #{start + 8 * number}]",
            f"str r1, [sp, #{start + 8 * number + 4}]",
        ]
    return [*lines, f"adds r5, #{each.output_bytes}", "mov r12, r5"]


def _last_round(each: Round, fetch: Fetch) -> list[str]:
    def words(store: list[str]) -> list[str]:
        keyed = ["ldm r2!, {r5}", "eors r4, r5", *store]
        return [line for column in each.columns for line in _column(column, fetch, "ldrb") + keyed]

    by_bytes = [line for i in range(4) for line in (f"strb r4, [r1, #{i}]", "lsrs r4, #8")]
    return [
        *("adds r6, #1", "mov r2, r12", "movs r3, r0", f"adds r3, #{_REACH}"),
        *(f"ldr r1, [sp, #{2 * _HALF_FRAME}]", "lsls r4, r1, #30", "bne 1f", "b 2f", "1:"),
        *(*words([*by_bytes[:-1], "adds r1, #4"]), "b 3f", "2:", *words(["stm r1!, {r4}"]), "3:"),
    ]


def generate(shape: Shape) -> str:
    lines = ["mov r12, r0", "movs r0, r1", "save_r0_and_registers", f"sub sp, #{2 * _HALF_FRAME}"]
    lines += ["movs r6, r2", "mov r7, r12"]
    in_registers = shape.input_bytes <= REGISTER_STATE_BYTES
    for first in range(0, shape.input_bytes, 16):
        lines += ["ldm r7!, {r0-r3}", "take_words eors, r0, r1, r2, r3, r6, r4, r5"]
        lines += [f"add r4, sp, #{first}", "stm r4!, {r0-r3}"] * (not in_registers)
    lines += ["mov r12, r7", *_constant("r6", COLUMN_TABLE), "movs r7, #24"]

    start, places = 0, list(range(shape.input_bytes))
    for each in shape.rounds:
        if in_registers and each.kind == "mixed":
            lines += _round_in_registers(each)
            continue
        lines += ["mov r4, sp", "stm r4!, {r0-r3}"] * in_registers + [f"add r0, sp, #{start}"]
        in_registers, start, fetch = False, _HALF_FRAME - start, _from_stack(places)
        if each.kind == "wide":
            lines += _wide_round(each, fetch, start)
            places = [8 * (i // 6) + i % 6 for i in range(each.output_bytes)]
        else:
            lines += (
                _last_round(each, fetch)
                if each.kind == "last"
                else _round_on_stack(each, fetch, start)
            )
    return assemble(
        shape, _COPY_WORD, [*lines, f"add sp, #{2 * _HALF_FRAME + 4}", "restore_and_return"]
    )
