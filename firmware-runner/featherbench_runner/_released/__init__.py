"""Keeps the import paths of release 0.1 working. Nothing in the product uses them.

Each old module is made on first import, from the public names of the modules that took its place.
"""

import importlib
import sys
from collections.abc import Mapping
from importlib.machinery import ModuleSpec
from types import ModuleType

_ADAPTERS = "._released.adapters"
RUNNER_MODULES = {
    "answers": ".checking.answers",
    "backends.msp430_text": f".isa.msp430.text {_ADAPTERS}",
    **{
        f"backends.renode.{name}": f".isa.arm.{name}"
        for name in ("convention", "decode", "faults", "listing", "meter", "timing")
    },
    "backends.renode.instruction_sets": ".isa.arm.architectures",
    "build": ".building.build .building.toolchain",
    "cache": ".system.cache",
    "catalogue": ".schemes.catalogue",
    "checks": ".checking.checker .checking.trials .kinds.common.vector",
    "compute": ".measuring.compute",
    "conda": ".system.conda",
    "core": f".targets.core .backends.device {_ADAPTERS}",
    "debug_info": ".building.debug_info",
    "device": ".backends.device .isa.calls",
    "disassembly": ".measuring.disassembly",
    "download": ".planning.downloads",
    "elf": ".building.elf",
    "errors": ".system.errors",
    "field_study": ".studies.fields",
    "hardware": ".fpga",
    "hardware.design": ".fpga.design",
    "hardware.simulation": ".studies.fpga_simulation",
    "hardware.synthesis": ".studies.fpga_synthesis",
    "header_sizes": ".schemes.header_sizes",
    "keys": ".checking.keys",
    "launcher": ".system.launcher",
    "leakage": ".measuring.leakage",
    "measure": ".measuring.measure .measuring.results .measuring.timed_call",
    "operations": ".kinds .kinds.aead .kinds.common.key_operations .backends.invocation",
    "parts": ".targets.parts",
    "paths": ".system.paths",
    "profile": ".measuring.profile",
    "program": f".building.program {_ADAPTERS}",
    "radio.profile": ".radio.waveform .radio",
    "recognise": ".checking.recognise",
    "rig": ".backends.rig",
    "sandbox": ".system.sandbox",
    "sources": ".schemes.sources .system.files",
    "subject": ".checking.subject",
    "submissions.candidate": ".checking.uploads.candidate",
    "submissions.diagnosis": ".checking.uploads.diagnosis",
    "submissions.discover": ".checking.uploads.naming",
    "submissions.expectations": ".checking.uploads.expectations",
    "submissions.naming": ".checking.uploads.naming",
    "usrp": ".radio.usrp",
    "usrp.air": ".handshake.usrp_air",
    "usrp.dry_run": ".handshake.usrp_dry_run",
    "usrp.n210": ".radio.usrp.n210",
    "usrp.settings": ".radio.usrp.settings",
    "vector_file": ".kinds.files.vector_file",
    "vectors": f".kinds.common.vector {_ADAPTERS}",
    "verify": ".checking.verify",
    "wifi_frames": ".studies.wifi_frames",
}


class _OldModule(ModuleType):
    def __setattr__(self, name: str, value: object) -> None:
        """A limit that a program sets here must reach the code that reads it."""
        for source in vars(self).get("_sources", ()):
            if name[0] != "_" and name in vars(source):
                setattr(source, name, value)
        super().__setattr__(name, value)


class _Finder:
    def __init__(self, package: str, modules: Mapping[str, str]) -> None:
        self._package = package
        self._sources = {f"{package}.{old}": new.split() for old, new in modules.items()}

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self._sources:
            return None
        is_package = any(other.startswith(f"{name}.") for other in self._sources)
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        sources = [
            importlib.import_module(it, self._package) for it in self._sources[module.__name__]
        ]
        for source in sources:
            vars(module).update({name: it for name, it in vars(source).items() if name[0] != "_"})
        vars(module)["_sources"] = sources


def offer_released_modules(package: str, modules: Mapping[str, str]) -> None:
    """`modules` gives, for each old name in the package, the new modules parted by spaces."""
    sys.meta_path.append(_Finder(package, modules))
