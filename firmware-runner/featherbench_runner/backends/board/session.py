"""One connection to a board, on which images are loaded in turn."""

import contextlib
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ...building.elf import size_of_symbol
from ...building.image import Image
from ...isa import isa_of
from ...isa.debugging import Debugging
from ...system import launcher
from ...system.errors import BadInput, ToolMissing
from ...targets.core import DEFAULT_MHZ, Core
from ..device import Ability, Backend, Device, Versions, Write
from .counter import Counter, NoCounter, examine_counter, start_counter
from .device import BoardDevice, Link
from .gdb import Gdb, Refused
from .memory import addresses_of, find_ram, flash_room, ram_of
from .monitor import build_monitor
from .settings import BoardSettings, BoardTrouble

_POWER_ON_BYTE = b"\xa5"  # as in the simulators
_BOOT_SECONDS, _BOOT_TRIES = 0.5, 8
_CLOCK_TOLERANCE = 0.2
# pyOCD answers a command that failed as it does any other, with text.
_PYOCD_FAILURES = ("Error: ", "Transfer failed: ", "Unexpected error: ")
_LOCKED = "Featherbench never lifts a chip's protection; use your probe's own tools for that."


@dataclass(frozen=True)
class BoardAsFound:
    """How a board was when its figures were measured."""

    core: str
    counter: str
    mhz: float  # by this computer's clock, to within a tenth
    settings: dict[str, str]  # the chip's registers for its clock and flash, in hex


def debugging_of(core: Core) -> Debugging:
    if not (debugging := isa_of(core).debugging):
        raise BadInput(f"--board takes a Cortex-M or RISC-V target, and not {core.name}.")
    return debugging


class Board:
    """Raises `BadInput` before it writes anything, if it is the wrong board or may not write."""

    def __init__(self, settings: BoardSettings, target: Core, gdb: Gdb, folder: Path) -> None:
        self.settings, self._target, self._gdb, self._folder = settings, target, gdb, folder
        self._debugging = debugging_of(target)
        self._identity = self._debugging.identify(target, gdb)
        self._require_identity()
        self._flash = flash_room(target, gdb.console("info mem"))
        if not settings.overwrite_flash:
            ram = ram_of(target)
            raise BadInput(
                f"Nothing was written. This would erase the flash of the board at "
                f"{settings.address} from {self._flash.start:#x} on, as far as the binary needs and "
                f"at most to {self._flash.stop:#x}, and overwrite its RAM from {ram.start:#x}. "
                "Firmware that lies there is lost. Add --overwrite-flash to allow that."
            )
        self._reset()
        self._ram = find_ram(target, gdb)
        monitor = build_monitor(target, self._debugging, self._ram.monitor)
        room = size_of_symbol(monitor.elf, "board_input")
        self._link = Link(gdb, self._debugging, monitor, room, min(target.mhz, DEFAULT_MHZ))
        self._counter: Counter | None = None
        self._found_settings: dict[str, str] = {}
        self.backend = Backend(
            "measured", Ability.WATCH_REGISTERS, self._open, self._versions, lambda core: True
        )

    def placed(self, core: Core) -> Core:
        """With the board's own addresses, to link for."""
        return replace(core, flash=self._flash, ram=self._ram.program)

    def require_counter(self) -> BoardAsFound:
        """From now on, calls are counted. Raises `NoCounter`, or `BadInput` for another clock."""
        if not self._counter:
            self._start_monitor()
            counter = examine_counter(self.placed(self._target), self._link)
            if not self._identity.matches:
                raise NoCounter(
                    f"This board gives no cycles: it has {self._identity.found}, which does not "
                    f"say that it is the {self._target.title}."
                )
            if abs(counter.mhz / self._target.mhz - 1) > _CLOCK_TOLERANCE:
                raise BadInput(
                    f"The board runs at about {counter.mhz:.0f} MHz, and the figure would be filed "
                    f"under {self._target.mhz:g}. Give its clock with --mhz, or have it set with "
                    "--boot-first or --monitor."
                )
            self._counter, self._found_settings = counter, self._read_settings()
            self._link = replace(self._link, mhz=counter.mhz, overhead=counter.overhead)
        counter = self._counter
        return BoardAsFound(
            self._identity.found, counter.name, round(counter.mhz, 1), self._found_settings
        )

    def _read_settings(self) -> dict[str, str]:
        registers = addresses_of(self._target).settings
        words = {name: self._gdb.word(register.address) for name, register in registers.items()}
        return {name: f"{word:#010x}" for name, word in words.items() if word is not None}

    def _versions(self, core: Core) -> Versions:
        """Figures under other settings are of another revision."""
        settings = hashlib.sha256(repr(self._found_settings).encode()).hexdigest()[:8]
        return Versions(f"a board with {self._identity.found}", f"board-1 {settings}")

    def _require_identity(self) -> None:
        where, target = f"The board at {self.settings.address}", self._target
        if not self._identity.found:
            raise BoardTrouble(f"{where} hides its core, so the chip may be locked. {_LOCKED}")
        if self._identity.matches is False:
            raise BadInput(f"{where} has {self._identity.found}, and so is no {target.title}.")
        # Emulators, and OpenOCD where a read fails, give zero.
        chip = addresses_of(target).identity
        if chip and (word := self._gdb.word(chip.address)) and word & chip.mask != chip.value:
            raise BadInput(
                f"{where} is no {target.title}: the register at {chip.address:#x} that names the "
                f"chip holds {word:#x}."
            )

    def _reset(self) -> None:
        gdb = self._gdb
        gdb.stop_only_at(None)
        # OpenOCD, pyOCD, J-Link and probe-rs know this. Emulators do not, and need no reset.
        with contextlib.suppress(Refused):
            gdb.monitor("reset halt")
        if self.settings.boot_first:
            self._boot()
        for command in self.settings.monitor:
            try:
                if (said := gdb.monitor(command).strip()).startswith(_PYOCD_FAILURES):
                    raise Refused(said)
            except Refused as refusal:
                raise BadInput(f"The probe's server refused {command!r}: {refusal}") from None

    def _boot(self) -> None:
        for _ in range(_BOOT_TRIES):
            self._gdb.run_for(_BOOT_SECONDS)
            if not self._debugging.is_in_handler(self._gdb):
                return
        raise BoardTrouble("--boot-first: the board's firmware has crashed, or it has none.")

    def _start_monitor(self) -> None:
        gdb, monitor = self._gdb, self._link.monitor
        gdb.stop_only_at(None)
        # pyOCD leaves a deleted breakpoint in RAM until the core runs, and takes it to be still
        # there if it is set again. Writing the monitor over it would lose it.
        if gdb.read(self._ram.monitor.start, len(monitor.flash)) != monitor.flash:
            gdb.write(self._ram.monitor.start, monitor.flash)
        for name, value in self._debugging.clean_state:
            gdb.set_register(name, value)
        gdb.stop_only_at(monitor.symbols["board_stopped"])
        ram = self._ram.program
        BoardDevice(self._target, monitor, self._link).run(
            [Write(ram.start, _POWER_ON_BYTE * len(ram))]
        )

    def _holds(self, image: Image) -> bool:
        with contextlib.suppress(Refused):
            return self._gdb.read(self._flash.start, len(image.flash)) == image.flash
        return False

    def _load(self, image: Image) -> None:
        """Only its flash content, so that no section of a user's can land anywhere else."""
        (self._folder / "image.bin").write_bytes(image.flash)
        convert = [launcher.require("objcopy", ["binutils"]), "-I", "binary", "-O", "ihex"]
        convert += [f"--change-addresses={self._flash.start}", "image.bin", "image.hex"]
        if (converted := launcher.run(convert, self._folder)).status:
            raise ToolMissing(f"objcopy failed: {converted.output}")
        where = f"The flash at {self._flash.start:#x}"
        self._gdb.stop_only_at(None)
        try:
            self._gdb.load("image.hex")
        except Refused as refusal:
            cause = f"{where} could not be written ({refusal}). It may be locked."
            raise BoardTrouble(f"{cause} {_LOCKED}") from None
        # A server resets the chip or runs a loader on it, and a cache may hold the old image.
        self._reset()
        # OpenOCD reports a failed write late, or not at all.
        if not self._holds(image):
            raise BoardTrouble(
                f"{where} does not read back as it was written. It may be locked, or absent. An "
                "external flash, as on the RP2040, can be read only with --boot-first."
            )

    def _open(self, core: Core, image: Image) -> Device:
        if self._debugging.is_in_handler(self._gdb):
            self._reset()
        if not self._holds(image):
            self._load(image)
        self._start_monitor()
        if self._counter:
            start_counter(core, self._link)
            if self._read_settings() != self._found_settings:
                raise BoardTrouble("The board's clock or flash settings changed during the run.")
        return BoardDevice(core, image, self._link)


@contextlib.contextmanager
def connect(settings: BoardSettings, target: Core) -> Iterator[Board]:
    """One connection serves a whole command, since pyOCD ends when its debugger leaves."""
    architecture = debugging_of(target).architecture
    with launcher.scratch_folder() as folder, contextlib.closing(Gdb(folder)) as gdb:
        gdb.connect(settings.address, architecture)
        try:
            yield Board(settings, target, gdb, folder)
        except Refused as refusal:
            raise BoardTrouble(f"The board at {settings.address} refused: {refusal}") from None
