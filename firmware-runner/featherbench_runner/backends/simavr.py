"""The ATmega128 on libsimavr, with the corrections of drivers/avr.c."""

import functools
import re
from pathlib import Path

from ..core import Core
from ..device import Call, Device, Image, Versions, Wide
from .piped import Convention, PipedDevice, signed

_FIRST_ARGUMENT_END, _LAST_ARGUMENT_REGISTER = 26, 8


def _place(call: Call, registers: list[int]) -> bytes:
    """Arguments fill r25 down to r8; the first that does not fit is stacked, with the rest."""
    registers[1] = 0
    stacked, lowest = b"", _FIRST_ARGUMENT_END
    for argument in call.arguments:
        if isinstance(argument, Wide):
            value = argument.value.to_bytes(8, "little")
        else:
            value = argument.to_bytes(2, "little")
        lowest -= len(value)
        if lowest >= _LAST_ARGUMENT_REGISTER:
            registers[lowest : lowest + len(value)] = value
        else:
            stacked += value
    return stacked


_CONVENTION = Convention(
    place=_place,
    result=lambda registers: signed(registers[24] | registers[25] << 8, 16),
    saved={number: f"r{number}" for number in (*range(1, 18), 28, 29)},
    register_mask=0xFF,
)


def open_device(core: Core, image: Image) -> Device:
    return PipedDevice(core, image, image.flash, _CONVENTION)


@functools.cache
def _library_version() -> str:
    for file in (
        *Path("/usr/lib").glob("*/pkgconfig/simavr.pc"),
        *Path("/usr/local/lib").glob("pkgconfig/simavr.pc"),
    ):
        if found := re.search(r"^Version: *(\S+)", file.read_text(), re.MULTILINE):
            return found[1]
    return "(version unknown)"


def versions(core: Core) -> Versions:
    return Versions(simulator=f"simavr {_library_version()}", model="avr-1")
