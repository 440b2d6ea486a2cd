"""The Arm procedure call standard: where arguments go and what a function must preserve."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...device import Call, Wide

SP, PC = 13, 15
_ARGUMENT_REGISTERS = 4
_CALLEE_SAVED = {number: f"r{number}" for number in range(4, 12)} | {SP: "sp"}


@dataclass(frozen=True)
class Frame:
    """The registers and the stacked arguments on entry to a function."""

    registers: tuple[int, ...]
    stacked: bytes

    @property
    def sp(self) -> int:
        return self.registers[SP]

    def clobbered(self, after: Sequence[int]) -> tuple[str, ...]:
        return tuple(
            name
            for number, name in _CALLEE_SAVED.items()
            if after[number] != self.registers[number]
        )


def frame_for(call: Call, stack_top: int) -> Frame:
    # A 64-bit argument starts on an even word, so it never straddles r3 and the stack.
    words: list[int] = []
    for argument in call.arguments:
        if isinstance(argument, Wide):
            words += [0] * (len(words) % 2) + [argument.value, argument.value >> 32]
        else:
            words.append(argument)
    words = [word & 0xFFFFFFFF for word in words]

    # The other registers get values that code is unlikely to leave behind by chance.
    registers = [0x9E3779B9 * (number + 1) & 0xFFFFFFFF for number in range(16)]
    in_registers = words[:_ARGUMENT_REGISTERS]
    registers[: len(in_registers)] = in_registers
    stacked = b"".join(word.to_bytes(4, "little") for word in words[_ARGUMENT_REGISTERS:])
    registers[SP] = (stack_top - len(stacked)) & ~7
    registers[PC] = call.entry
    return Frame(tuple(registers), stacked)


def return_value(registers: Sequence[int]) -> int:
    return (registers[0] ^ 0x80000000) - 0x80000000
