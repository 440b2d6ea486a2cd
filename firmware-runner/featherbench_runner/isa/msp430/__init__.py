"""The 16-bit MSP430. Its simulator decodes it, and counts its cycles."""

from ..calls import Call, Convention, Frame, Wide, patterned_registers, signed
from ..instruction_set import InstructionSet, InUploads
from .text import instruction_text

_FIRST_ARGUMENT_REGISTER, _REGISTERS = 12, 16


def _frame_for(call: Call, stack_top: int) -> Frame:
    """Arguments fill r12 to r15. One that does not fit is stacked, but later ones may fit."""
    registers = patterned_registers(_REGISTERS, 0xFFFF)
    stacked, free = b"", _FIRST_ARGUMENT_REGISTER
    for argument in call.arguments:
        value, words = (argument.value, 4) if isinstance(argument, Wide) else (argument, 1)
        if free + words <= _REGISTERS:
            registers[free : free + words] = [value >> 16 * i & 0xFFFF for i in range(words)]
            free += words
        else:
            stacked += value.to_bytes(2 * words, "little")
    return Frame(tuple(registers), stacked, stack_top - len(stacked))


ISA = InstructionSet(
    title="MSP430",
    convention=Convention(
        frame_for=_frame_for,
        result=lambda registers: signed(registers[12], 16),
        saved={number: f"r{number}" for number in range(4, 11)},
    ),
    in_uploads=InUploads(
        names=("msp430",), signs=rb"<msp430|@r\d+\+|\b(?:swpb|rlc|rrc|rla|rra)(?:\.[bw])?\s+r\d"
    ),
    disassembler=instruction_text,
)
