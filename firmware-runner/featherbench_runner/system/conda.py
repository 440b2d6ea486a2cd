"""Tools from conda-forge, fetched on first use from the pins in `pins/`.

`python -m featherbench_runner.system.conda NAME SPEC...` solves the specs and writes NAME's pins.
"""

import asyncio
import hashlib
import logging
import shutil
import sys
from pathlib import Path

from filelock import FileLock

from .errors import ToolMissing
from .paths import cache_folder

PINS = Path(__file__).with_name("pins")
_CHANNELS = ["conda-forge"]
log = logging.getLogger(__name__)


def announce_fetches() -> None:
    """For a program at a terminal. As a library, this module prints nothing."""
    log.setLevel(logging.INFO)
    log.handlers, log.propagate = [logging.StreamHandler()], False


def _pins(name: str) -> list[str]:
    return (PINS / f"{name}.txt").read_text().split()


def _folder(name: str) -> Path:
    digest = hashlib.sha256("".join(_pins(name)).encode()).hexdigest()
    return cache_folder("tools") / f"{name}-{digest[:12]}"


def is_installed(name: str) -> bool:
    """Whether the tool has been fetched whole."""
    return (_folder(name) / ".complete").exists()


def pinned_version(name: str, package: str) -> str:
    """Of one package among the tool's pins; nothing is fetched."""
    pin = next(pin for pin in _pins(name) if pin.startswith(f"{package}["))
    return pin.split('"==')[1].split('"')[0]


def prefix(name: str) -> Path:
    """The folder that holds the tool's bin/ and lib/."""
    folder = _folder(name)
    with FileLock(f"{folder}.lock"):
        if not is_installed(name):
            log.info("Fetching %s from conda-forge (once)...", name)
            shutil.rmtree(folder, ignore_errors=True)
            try:
                asyncio.run(_install(_pins(name), folder))
            except Exception as error:
                raise ToolMissing(
                    f"Could not fetch {name} from conda-forge: {error}. It needs Linux on x86-64 "
                    "and a network connection; the next use tries again."
                ) from error
            (folder / ".complete").touch()
    return folder


async def _install(pins: list[str], folder: Path) -> None:
    import rattler

    system = rattler.VirtualPackage.detect()
    records = await rattler.solve(_CHANNELS, pins, virtual_packages=system)
    await rattler.install(
        records,
        target_prefix=folder,
        cache_dir=cache_folder("conda"),
        show_progress=log.isEnabledFor(logging.INFO) and sys.stderr.isatty(),
    )


async def _write_pins(name: str, specs: list[str]) -> None:
    import rattler

    system = rattler.VirtualPackage.detect()
    records = await rattler.solve(_CHANNELS, specs, virtual_packages=system)
    lines = sorted(
        f'{record.name.normalized}[version="=={record.version}",build="{record.build}",'
        f'sha256="{(record.sha256 or b"").hex()}"]\n'
        for record in records
    )
    (PINS / f"{name}.txt").write_text("".join(lines))


if __name__ == "__main__":
    asyncio.run(_write_pins(sys.argv[1], sys.argv[2:]))
