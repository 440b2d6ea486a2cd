"""Which UHD drives the radios: conda-forge's, unless the user has brought one."""

import contextlib
import os
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...system import conda
from ...system.errors import CheckFailed, ToolMissing
from ...system.variables import Variable
from .n210 import N210
from .remote import RemoteN210, UhdProcess
from .settings import UsrpSettings
from .trial import try_module, working_uhd

PYTHON_VARIABLE = Variable.UHD_PYTHON.value
Radio = N210 | RemoteN210


@dataclass(frozen=True)
class UhdPython:
    """Stands where the `uhd` module would: another Python, which can import it."""

    program: str


def _own_module() -> Any:
    """None unless this Python has one that works. Debian's, under NumPy 2, does not."""
    with contextlib.suppress(ToolMissing):
        return working_uhd()
    return None


def is_at_hand() -> bool:
    """Whether `find_uhd` has nothing to fetch."""
    return bool(os.environ.get(PYTHON_VARIABLE) or _own_module() or conda.is_installed("uhd"))


def find_uhd() -> Any:
    """A `UhdPython`, or the module itself."""
    if named := os.environ.get(PYTHON_VARIABLE):
        if not (program := shutil.which(named)):
            raise ToolMissing(f"${PYTHON_VARIABLE} names {named}, which is not a program.")
        return UhdPython(str(Path(program).absolute()))
    return _own_module() or UhdPython(str(conda.prefix("uhd") / "bin" / "python"))


def open_radio(uhd: Any, address: str | None, settings: UsrpSettings, sample_rate: float) -> Radio:
    if isinstance(uhd, UhdPython):
        return RemoteN210(uhd.program, address, settings, sample_rate)
    return N210(uhd, address, settings, sample_rate)


def try_uhd(uhd: Any) -> str:
    """The way that a run takes, short of opening a radio. Returns the versions."""
    if not isinstance(uhd, UhdPython):
        return try_module(uhd)
    with contextlib.closing(UhdProcess(uhd.program)) as process:
        try:
            return str(process.ask({"do": "try"}))
        except (CheckFailed, ToolMissing) as error:
            raise ToolMissing(f"Under {uhd.program}: {error}") from None
