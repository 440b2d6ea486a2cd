"""SHA-256 with the state in registers: 16 rounds that read the block, then 16 that run thrice."""

from sha_formulas import (
    BLOCK_WORDS,
    SIGMA_OF_A,
    SIGMA_OF_E,
    SIGMA_OF_OLD,
    SIGMA_OF_RECENT,
    Sigma,
    constant_table,
)
from sha_thumb import thumb_listing

_CHAIN, _TABLE_END = "[sp, #64]", "[sp, #68]"
_BLOCK, _TABLE = "r12", "lr"  # once the block is read, r12 is a spare


def _slot(t: int) -> str:
    return f"[sp, #{4 * (t % BLOCK_WORDS)}]"


def _schedule_sigma(word: str, sigma: Sigma) -> list[str]:
    low, high, shift = sigma
    return [
        f"eor r12, {word}, {word}, ror #{high - low}",
        f"lsrs {word}, #{shift}",
        f"eor {word}, {word}, r12, ror #{low}",
    ]


def _add_sigma(total: str, word: str, sigma: Sigma) -> list[str]:
    return [
        f"eor r0, {word}, {word}, ror #{sigma[1] - sigma[0]}",
        f"eor r0, r0, {word}, ror #{sigma[2] - sigma[0]}",
        f"add {total}, {total}, r0, ror #{sigma[0]}",
    ]


def _word_and_constant(t: int, is_from_block: bool, free: str) -> list[str]:
    """Into r0 and r1. Loads stand together, since each after the first takes one cycle."""
    constant = f"ldr r1, [{_TABLE}, #{4 * t}]"
    if is_from_block:
        return [f"ldr r0, [{_BLOCK}, #{4 * t}]", constant, "rev r0, r0", f"str r0, {_slot(t)}"]
    return [
        *(f"ldr r0, {_slot(t - 15)}", f"ldr r1, {_slot(t - 2)}"),
        *_schedule_sigma("r0", SIGMA_OF_OLD),
        *_schedule_sigma("r1", SIGMA_OF_RECENT),
        "adds r0, r1",
        *(f"ldr {free}, {_slot(t - 7)}", f"ldr r12, {_slot(t)}", constant),
        *(f"adds r0, {free}", "add r0, r12", f"str r0, {_slot(t)}"),
    ]


def _sixteen_rounds(is_from_block: bool) -> list[str]:
    a, b, c, d, e, f, g, h = (f"r{n}" for n in range(4, 12))
    b_xor_c, free = "r2", "r3"
    lines = []
    for t in range(BLOCK_WORDS):
        lines += [*_word_and_constant(t, is_from_block, free), f"add {h}, r0", f"add {h}, r1"]
        lines += _add_sigma(h, e, SIGMA_OF_E)
        lines += [f"eor r0, {f}, {g}", f"ands r0, {e}", f"eors r0, {g}", f"add {h}, r0"]
        lines += [f"add {d}, {h}", *_add_sigma(h, a, SIGMA_OF_A)]
        lines += [f"eor {free}, {a}, {b}", f"ands {b_xor_c}, {free}", f"eors {b_xor_c}, {b}"]
        lines.append(f"add {h}, {b_xor_c}")
        a, b, c, d, e, f, g, h = h, a, b, c, d, e, f, g
        b_xor_c, free = free, b_xor_c
    return [*lines, f"add {_TABLE}, #{4 * BLOCK_WORDS}"]


def _body() -> list[str]:
    lines = [
        f"movw {_TABLE}, #:lower16:sha256_constants",
        f"movt {_TABLE}, #:upper16:sha256_constants",
    ]
    lines = ["push {r4-r11, lr}", *lines, f"add r2, {_TABLE}, #256", "push {r0, r2}", "sub sp, #64"]
    lines += [f"mov {_BLOCK}, r1", "ldm r0, {r4-r11}", "eor r2, r5, r6"]
    lines += [*_sixteen_rounds(True), "1:", *_sixteen_rounds(False)]
    lines += [f"ldr r0, {_TABLE_END}", f"cmp r0, {_TABLE}", "bne 1b", f"ldr r12, {_CHAIN}"]
    for first in (4, 8):
        lines += ["ldm r12, {r0-r3}", *(f"add r{i}, r{first + i}" for i in range(4))]
        lines.append("stm r12!, {r0-r3}")
    return [*lines, "add sp, #72", "pop {r4-r11, pc}"]


print(thumb_listing("sha256_compress", _body(), constant_table(".rodata")))
