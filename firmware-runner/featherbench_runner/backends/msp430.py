"""The MSP430 on our own interpreter, drivers/msp430.c."""

from ..core import Core
from ..device import Call, Device, Image, Versions, Wide
from .piped import Convention, PipedDevice, signed

_FIRST_ARGUMENT_REGISTER, _REGISTERS = 12, 16


def _place(call: Call, registers: list[int]) -> bytes:
    """Arguments fill r12 to r15. One that does not fit is stacked, but later ones may fit."""
    stacked, free = b"", _FIRST_ARGUMENT_REGISTER
    for argument in call.arguments:
        value, words = (argument.value, 4) if isinstance(argument, Wide) else (argument, 1)
        if free + words <= _REGISTERS:
            registers[free : free + words] = [value >> 16 * i & 0xFFFF for i in range(words)]
            free += words
        else:
            stacked += value.to_bytes(2 * words, "little")
    return stacked


_CONVENTION = Convention(
    place=_place,
    result=lambda registers: signed(registers[12], 16),
    saved={number: f"r{number}" for number in range(4, 11)},
    register_mask=0xFFFF,
)


def open_device(core: Core, image: Image) -> Device:
    return PipedDevice(core, image, image.flash, _CONVENTION)


def versions(core: Core) -> Versions:
    return Versions(simulator="Featherbench's MSP430 interpreter", model="msp430-1")
