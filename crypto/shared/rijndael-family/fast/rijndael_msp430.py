"""Unrolls a shape for the MSP430. The state alternates between two places on the stack.

A byte gives each half of its new column by one look-up in a table of words. r12 walks the key
schedule, r13 is the output, r11 an index, and r14, r15 and r10 hold a column.
"""

from rijndael_shapes import WIDE_FACTORS, Shape, function, interleaved, listing, table, times

_HALVES = ("r14", "r15", "r10")
_MIX_COLUMN = (2, 1, 1, 3)


def _table_name(factors: tuple[int, ...]) -> str:
    return "aes_times_" + "_".join(map(str, factors))


def _factors(row: int) -> list[tuple[int, ...]]:
    """What a byte of that row is multiplied by in each half of a wide column."""
    mixed = _MIX_COLUMN[-row:] + _MIX_COLUMN[:-row] if row else _MIX_COLUMN
    return [mixed[:2], mixed[2:], WIDE_FACTORS[row]]


def _encrypt(shape: Shape) -> list[str]:
    lines, start, size, frame = [], 0, shape.input_bytes, shape.input_bytes
    for i in range(size):
        lines += ["mov.b @r14+, r11", "xor.b @r12+, r11", f"mov.b r11, {i}(sp)"]
    for each in shape.rounds[:-1]:
        fits_below = each.output_bytes <= start
        old, start, size = start, 0 if fits_below else start + size, each.output_bytes
        frame, halves = max(frame, start + size), _HALVES[: each.column_bytes // 2]
        for number, column in enumerate(each.columns):
            lines += [f"mov @r12+, {half}" for half in halves]
            for row, source in enumerate(column):
                lines += [f"mov.b {old + source}(sp), r11", "rla r11"]
                pairs = zip(_factors(row), halves, strict=False)
                lines += [f"xor {_table_name(factors)}(r11), {half}" for factors, half in pairs]
            first = start + number * each.column_bytes
            lines += [f"mov {half}, {first + 2 * i}(sp)" for i, half in enumerate(halves)]
    for i, source in enumerate(shape.rounds[-1].sources):
        lines += [f"mov.b {start + source}(sp), r11", "mov.b aes_sbox(r11), r11"]
        lines += ["xor.b @r12+, r11", f"mov.b r11, {i}(r13)"]
    saved = ["r10"] * any("r10" in line for line in lines)
    enter = [*(f"push {register}" for register in saved), f"sub #{frame}, sp"]
    return [*enter, *lines, f"add #{frame}, sp", *(f"pop {register}" for register in saved), "ret"]


def _setup(shape: Shape) -> list[str]:
    """The last word so far is in r14 and r15. Its bytes are substituted from memory."""
    size = 4 * shape.key_words
    lines = [line for i in range(size) for line in ("mov.b @r13+, r11", f"mov.b r11, {i}(r12)")]
    for step in shape.schedule():
        order = (1, 2, 3, 0) if step.constant else (0, 1, 2, 3)
        for half, (low, high) in (("r14", order[:2]), ("r15", order[2:])) * step.is_substituted:
            for register, byte in ((half, high), ("r11", low)):
                lines += [
                    f"mov.b {size - 4 + byte}(r12), {register}",
                    f"mov.b aes_sbox({register}), {register}",
                ]
            lines += [f"swpb {half}", f"bis r11, {half}"]
        lines += [f"xor #{step.constant}, r14"] * bool(step.constant)
        for half in ("r14", "r15"):
            lines += [f"xor @r12+, {half}", f"mov {half}, {size - 2}(r12)"]
    return [*lines, "ret"]


def generate(shape: Shape) -> str:
    lines = function(f"{shape.prefix}_setup", _setup(shape))
    lines += function(f"{shape.prefix}_encrypt", _encrypt(shape))
    for factors in sorted({pair for row in range(4) for pair in _factors(row)}):
        if any(f"{_table_name(factors)}(" in line for line in lines):
            lines += table(_table_name(factors), ".rodata", 2, interleaved(*factors))
    return listing(lines + table("aes_sbox", ".rodata", 1, times(1)))
