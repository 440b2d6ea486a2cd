"""This computer: the source of expected values, and a target timed by a real clock."""

import platform

from ..core import Core
from ..device import Call, Device, Image, Versions, Wide
from .piped import Convention, PipedDevice, signed

_CLOCK = (
    "ticks of the time-stamp counter, which runs at the processor's nominal frequency"
    if platform.machine() == "x86_64"
    else "nanoseconds"
)


def _place(call: Call, registers: list[int]) -> bytes:
    """The driver calls through C, with slots 1 to 9 as arguments."""
    for slot, argument in enumerate(call.arguments, start=1):
        registers[slot] = argument.value if isinstance(argument, Wide) else argument
    return b""


_CONVENTION = Convention(
    place=_place,
    result=lambda registers: signed(registers[0], 32),
    saved={},
    register_mask=0,
    warnings=(f"Host cycles are {_CLOCK}; they vary from run to run. Flash leaves out libc.",),
)


def open_device(core: Core, image: Image) -> Device:
    return PipedDevice(core, image, image.elf.read_bytes(), _CONVENTION)


def versions(core: Core) -> Versions:
    return Versions(simulator=f"native {platform.machine()}", model="host-1")
