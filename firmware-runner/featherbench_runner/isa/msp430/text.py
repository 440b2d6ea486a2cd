"""MSP430 instructions as text. LLVM's disassembler refuses, or crashes on, some valid forms."""

from collections.abc import Iterator

_DOUBLE = ("mov", "add", "addc", "subc", "sub", "cmp", "dadd", "bit", "bic", "bis", "xor", "and")
_SINGLE = ("rrc", "swpb", "rra", "sxt", "push", "call", "reti", "?")
_JUMPS = ("jnz", "jz", "jnc", "jc", "jn", "jge", "jl", "jmp")
_REGISTERS = ("pc", "sp", "sr", *(f"r{number}" for number in range(3, 16)))
_CONSTANTS = {(2, 2): 4, (2, 3): 8, (3, 0): 0, (3, 1): 1, (3, 2): 2, (3, 3): -1}
_RETURN = 0x4130


def _operand(number: int, mode: int, words: Iterator[int]) -> str:
    if (number, mode) in _CONSTANTS:
        return f"#{_CONSTANTS[number, mode]}"
    name = _REGISTERS[number]
    if mode == 1:
        word = next(words)
        return f"&{word:#x}" if name == "sr" else f"{word - 0x10000 * (word >= 0xFF00)}({name})"
    if mode == 3 and name == "pc":
        return f"#{next(words):#x}"
    return (name, "", f"@{name}", f"@{name}+")[mode]


def instruction_text(flash: bytes, flash_start: int, address: int) -> str:
    start = address - flash_start
    words = (int.from_bytes(flash[i : i + 2], "little") for i in range(start, start + 6, 2))
    op = next(words)
    size = ".b" if op & 0x40 else ""
    if op == _RETURN:
        return "ret"
    if op >= 0x4000:
        source = _operand(op >> 8 & 15, op >> 4 & 3, words)
        return f"{_DOUBLE[(op >> 12) - 4]}{size} {source}, {_operand(op & 15, op >> 7 & 1, words)}"
    if op >= 0x2000:
        return f"{_JUMPS[op >> 10 & 7]} {address + 2 + 2 * ((op & 0x1FF) - (op & 0x200)):#x}"
    return f"{_SINGLE[op >> 7 & 7]}{size} {_operand(op & 15, op >> 4 & 3, words)}"
