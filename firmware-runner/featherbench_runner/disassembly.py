"""An image's instructions as text."""

import importlib
import re
from collections.abc import Iterable

from . import launcher
from .build import run_tool
from .core import Core
from .device import Image

_LINE = re.compile(r"^\s*([0-9a-f]+):\t[0-9a-f ]+\t(.*)$", re.MULTILINE)


def disassemble(core: Core, image: Image, addresses: Iterable[int]) -> dict[int, str]:
    """The core's `disassembler` is an objdump command, or a module of `backends/`."""
    tool = core.settings["disassembler"]
    if isinstance(tool, str):
        module = importlib.import_module(f".backends.{tool}", __package__)
        return {address: module.instruction_at(core, image, address) for address in addresses}
    launcher.require(tool[0], core.compiler().packages)
    with launcher.scratch_folder() as folder:
        (folder / "image.elf").write_bytes(image.elf.read_bytes())
        listing = run_tool([*tool, "image.elf"], folder, image.untrusted, "Cannot disassemble")
    texts = {int(address, 16): " ".join(text.split()) for address, text in _LINE.findall(listing)}
    return {address: texts.get(address, "?") for address in addresses}
