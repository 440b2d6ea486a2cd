"""Cortex-M cores: Renode runs the code, and a timing model prices its trace.

docs/cortex-m.md describes the model.
"""

from ... import conda
from ...core import Core
from ...device import Device, Image, Versions
from .device import RenodeDevice

_MODEL_VERSION = "1"


def open_device(core: Core, image: Image) -> Device:
    return RenodeDevice(core, image)


def versions(core: Core) -> Versions:
    return Versions(f"Renode {conda.pinned_version('renode', 'renode-cli')}", _MODEL_VERSION)
