"""One package per instruction set. Each exports an `InstructionSet` as `ISA`, and keeps its
start-up code and linker script in `harness/`."""

import functools
import importlib
import pkgutil

from ..system.errors import BadInput, unknown_name
from ..targets.core import Core
from .instruction_set import InstructionSet


@functools.cache
def instruction_sets() -> dict[str, InstructionSet]:
    """By the names of their packages."""
    names = (module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)
    return {name: importlib.import_module(f".{name}", __name__).ISA for name in names}


def isa_of(core: Core) -> InstructionSet:
    """Raises `BadInput` if the core's file names none that exists."""
    if core.isa not in instruction_sets():
        cause = unknown_name("instruction set", core.isa, instruction_sets())
        raise BadInput(f"{core.file}: isa: {cause}")
    return instruction_sets()[core.isa]
