"""What the runner reads from a linked file: its flash content, symbols and sizes."""

import functools
from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from .core import HOST, Core, find_core
from .device import Image

STARTUP_SECTION = ".startup"
_HOST_SECTIONS = (".text", ".rodata", ".data", ".data.rel.ro", ".bss", ".init_array")


def read_image(path: Path, core: Core, untrusted: bool) -> Image:
    return _read_image(path, core.name, untrusted)


@functools.lru_cache(maxsize=64)
def _read_image(path: Path, core_name: str, untrusted: bool) -> Image:
    """A path names its content, since the build cache is keyed by it."""
    core = find_core(core_name)
    ram_offset = core.settings.get("ram_link_offset", 0)
    stored = startup = static = 0
    ram_end = core.ram.start
    with path.open("rb") as file:
        elf = ELFFile(file)
        for section in elf.iter_sections():
            size, address = section["sh_size"], section["sh_addr"] - ram_offset
            if not size or not section["sh_flags"] & SH_FLAGS.SHF_ALLOC:
                continue
            if core.name == HOST:
                if section.name not in _HOST_SECTIONS:
                    continue
                static += size if section.name in (".data", ".bss") else 0
            elif address in core.ram:
                static += size
                ram_end = max(ram_end, address + size)
            if section.name.startswith(STARTUP_SECTION):
                startup += size
            elif section["sh_type"] != "SHT_NOBITS":
                stored += size
        return Image(
            elf=path,
            flash=b"" if core.name == HOST else _flash_content(elf, core),
            symbols=_symbols(elf, ram_offset),
            flash_bytes=stored,
            startup_bytes=startup,
            static_bytes=static,
            free_ram=range(ram_end, core.ram.stop),
            untrusted=untrusted,
        )


def _flash_content(elf: ELFFile, core: Core) -> bytes:
    content = bytearray()
    for segment in elf.iter_segments("PT_LOAD"):
        if segment["p_filesz"] and segment["p_paddr"] in core.flash:
            start = segment["p_paddr"] - core.flash.start
            content += b"\xff" * (start - len(content))
            content[start : start + segment["p_filesz"]] = segment.data()
    return bytes(content)


def _symbols(elf: ELFFile, ram_offset: int) -> dict[str, int]:
    table = elf.get_section_by_name(".symtab")
    assert isinstance(table, SymbolTableSection)
    is_thumb = elf["e_machine"] == "EM_ARM"
    symbols = {}
    # Globals come last in the table, so they win over locals of the same name.
    for symbol in table.iter_symbols():
        if symbol.name and symbol["st_shndx"] != "SHN_UNDEF":
            address = symbol["st_value"]
            if is_thumb and symbol["st_info"]["type"] == "STT_FUNC":
                address &= ~1
            symbols[symbol.name] = address - ram_offset if address >= ram_offset else address
    return symbols
