"""Prints AES-128 decryption, unrolled as our encryption is. X walks the key schedule backwards."""

from aes_inverse_formulas import INVERSE_SBOX, ROUNDS, SOURCES
from rijndael_avr import STATE, mix_column
from rijndael_shapes import function, listing, table, times

_SPARE = "r20"
_SAVED = STATE[5:]


def _unmix(a: str, b: str, c: str, d: str) -> list[str]:
    """InvMixColumns is MixColumns after a multiplication by 4x^2 + 5."""
    lines = ["ldi ZH, hi8(aes_quadruples)"]
    for x, y in ((a, c), (b, d)):
        lines += [f"mov ZL, {x}", f"eor ZL, {y}", f"lpm {_SPARE}, Z"]
        lines += [f"eor {x}, {_SPARE}", f"eor {y}, {_SPARE}"]
    return lines + mix_column(a, b, c, d)


def _decrypt() -> list[str]:
    state = list(STATE)
    lines = [*(f"push {register}" for register in _SAVED), "push r22", "push r23"]
    lines += ["movw XL, r24", "subi XL, lo8(-176)", "sbci XH, hi8(-176)", "movw ZL, r22"]
    lines += [f"ld {register}, Z+" for register in state]
    for number in range(ROUNDS + 1):
        if number:
            state = [state[source] for source in SOURCES]
            lines.append("ldi ZH, hi8(aes_inverse_sbox)")
        for register in reversed(state):
            lines += [f"mov ZL, {register}", f"lpm {register}, Z"] * bool(number)
            lines += [f"ld {_SPARE}, -X", f"eor {register}, {_SPARE}"]
        for first in range(0, 16, 4) if 0 < number < ROUNDS else ():
            lines += _unmix(*state[first : first + 4])
    lines += ["pop ZH", "pop ZL", *(f"st Z+, {register}" for register in state)]
    return [*lines, *(f"pop {register}" for register in reversed(_SAVED)), "ret"]


print(
    listing(
        [
            "#include <avr/io.h>",
            *function("aes_inverse_setup", ["jmp crypto_cipher_setup"]),
            *function("aes_inverse", _decrypt()),
            *table("aes_inverse_sbox", ".progmem", 256, INVERSE_SBOX),
            *table("aes_quadruples", ".progmem", 256, times(4, substituted=False)),
        ]
    )
)
