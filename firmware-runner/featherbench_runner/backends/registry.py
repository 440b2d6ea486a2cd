"""Which backend runs a core when no other is named."""

import functools
import importlib
import pkgutil
from pathlib import Path

from ..isa import isa_of
from ..system.errors import BadInput, unknown_name
from ..targets.core import Core
from .device import Backend


@functools.cache
def backends() -> dict[str, Backend]:
    """By the names of their modules."""
    names = (module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]))
    modules = {name: importlib.import_module(f".{name}", __package__) for name in names}
    return {name: module.BACKEND for name, module in modules.items() if hasattr(module, "BACKEND")}


def simulator_for(core: Core) -> Backend:
    """Raises `BadInput` if the core's file names none, or is wrong for its instruction set."""
    isa_of(core).check_core(core)
    if core.simulator.name not in backends():
        cause = unknown_name("backend", core.simulator.name, backends())
        raise BadInput(f"{core.file}: simulator.name: {cause}")
    return backends()[core.simulator.name]
