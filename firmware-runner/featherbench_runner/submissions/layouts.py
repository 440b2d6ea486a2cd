"""Finds the implementations in an upload, and says what was passed over and why."""

import posixpath
import re
from collections.abc import Iterator, Mapping

from ..building.program import SOURCE_SUFFIXES
from ..kinds import find_interface, kind_with, upload_forms
from ..system import launcher
from ..system.errors import BadInput
from ..system.files import digest_of
from .api_header import read_macros
from .architecture import declared_families
from .archive import Tree
from .includes import reachable, without_comments
from .manifest import Entry, Manifest, Skipped

_MAIN = re.compile(rb"\bmain\s*\([^;{)]*\)\s*\{")
_FORMS = upload_forms()
_NIST_WRAPPERS = tuple(form.wrapper for form in _FORMS.values() if form.wrapper)
_OTHER_OPERATIONS = re.compile(
    r"crypto_(stream|sign|kem|core|hashblocks|verify|box|secretbox|dh|scalarmult|encrypt|xof|cxof)"
)
_SHOWN_REASONS = 8


def find_entries(tree: Tree) -> Manifest:
    """Entries that have no names yet. Raises `BadInput` if there is none."""
    launcher.require_sandbox()
    finder = _Finder(tree)
    folders = sorted(posixpath.dirname(p) for p in tree.files if posixpath.basename(p) == "api.h")
    entries: list[Entry] = []
    for folder in folders:
        try:
            entries += finder.entries_in(folder, folders)
        except BadInput as problem:
            finder.skipped[folder or "."] = str(problem)
    finder.note_sources_outside(folders)
    skipped = [Skipped(path=path, reason=why) for path, why in sorted(finder.skipped.items())]
    if not entries:
        reasons = "".join(f"\n  {item.path}: {item.reason}" for item in skipped[:_SHOWN_REASONS])
        raise BadInput(
            "No implementation was found. One is a folder with an api.h and its sources, as in the "
            f"NIST LWC or SUPERCOP layout.{reasons}"
        )
    return Manifest(entries=entries, skipped=skipped)


def _is_below(path: str, folder: str) -> bool:
    return not folder or path.startswith(f"{folder}/")


class _Finder:
    def __init__(self, tree: Tree) -> None:
        self._files = tree.files
        self.skipped = dict(tree.skipped)
        self._macros: dict[str, dict[str, int]] = {}

    def entries_in(self, folder: str, all_folders: list[str]) -> Iterator[Entry]:
        _refuse_other_operations(folder)
        below = [path for path in self._files if _is_below(path, folder)]
        sources = self._sources(folder, below, all_folders)
        wrappers = [path for path in sources if path.endswith(_NIST_WRAPPERS)]
        code = {
            path: without_comments(self._files[path]) for path in sources if path not in wrappers
        }
        optional = [path for path, text in code.items() if _is_program(path, text)]
        api = posixpath.join(folder, "api.h")
        # Includes may be made by macros, so all beside the sources comes too, but for bulky data.
        beside = [path for path in below if not path.lower().endswith((".txt", ".rsp", ".req"))]
        files = sorted(reachable(self._files, [api, *code]) | set(beside))

        all_code = b"\n".join(text for path, text in code.items() if "genkat" not in path.lower())
        macros = self._read_macros(folder, _has_context(all_code))
        for path in optional:
            self.skipped[path] = "its main() is left out"
        for interface in _interfaces(folder, macros, all_code):
            yield Entry(
                label="",
                scheme="",
                folder=folder,
                interface=interface,
                macros=_macros_for(interface, macros),
                files=files,
                units=[path for path in code if path not in optional],
                optional_units=optional,
                renames=_renames([self._files[path] for path in wrappers]),
                architectures=declared_families(self._files, folder),
            )

    def _sources(self, folder: str, below: list[str], all_folders: list[str]) -> list[str]:
        """Those directly in the folder, as SUPERCOP takes them; failing that, those below it."""
        sources = sorted(path for path in below if path.endswith(SOURCE_SUFFIXES))
        nested = [other for other in all_folders if other != folder and _is_below(other, folder)]
        sources = [path for path in sources if posixpath.dirname(path) == folder] or [
            path for path in sources if not any(_is_below(path, other) for other in nested)
        ]
        if not sources:
            raise BadInput("there is an api.h, but no C, C++ or assembly source")
        return sources

    def _read_macros(self, folder: str, with_context: bool) -> dict[str, int]:
        names = ("api.h", *(["context.h"] * with_context))
        starts = [path for name in names if (path := posixpath.join(folder, name)) in self._files]
        headers = {path: self._files[path] for path in reachable(self._files, starts)}
        key = digest_of({posixpath.relpath(path, folder or "."): headers[path] for path in headers})
        if key not in self._macros:
            self._macros[key] = read_macros(headers, folder, with_context)
        return self._macros[key]

    def note_sources_outside(self, folders: list[str]) -> None:
        strays = {
            posixpath.dirname(path)
            for path in self._files
            if path.endswith((*SOURCE_SUFFIXES, ".s43", ".asm"))
        }
        for stray in strays:
            if not any(_is_below(f"{stray}/", folder) for folder in folders):
                self.skipped.setdefault(stray or ".", "it has sources, but no api.h")


def _is_program(path: str, code: bytes) -> bool:
    """A file with a main() that also defines an entry point must compile like any other."""
    defines_entry = re.search(rb"\bint\s+crypto_\w+\s*\([^;{)]*\)\s*\{", code)
    return not path.endswith((".S", ".s")) and bool(_MAIN.search(code)) and not defines_entry


def _refuse_other_operations(folder: str) -> None:
    for part in folder.split("/"):
        if _OTHER_OPERATIONS.fullmatch(part) and not _interfaces_of_folder(part):
            *others, last = dict.fromkeys(kind_with(name).noun for name in _FORMS)
            raise BadInput(f"{part} is not an {', '.join(others)} or {last} interface")


def _interfaces_of_folder(name: str) -> list[str]:
    return [interface for interface, form in _FORMS.items() if name in form.folders]


def _has_context(code: bytes) -> bool:
    """Whether it has the set-up call of an interface whose context has a size."""
    return any(
        find_interface(name).operations[0].entries[0].encode() in code
        for name, form in _FORMS.items()
        if "CRYPTO_CONTEXTBYTES" in form.macros
    )


def _interfaces(folder: str, macros: Mapping[str, int], code: bytes) -> list[str]:
    if not macros:
        raise BadInput("its api.h defines no CRYPTO_ size")
    described = [name for name, form in _FORMS.items() if {*form.macros} <= macros.keys()]
    placed = [names for part in folder.split("/") if (names := _interfaces_of_folder(part))]
    named = [name for name in described if re.search(rf"\b{_FORMS[name].sign}\b".encode(), code)]
    # A source may name its entry point through a macro; then the sizes must tell.
    guessable = sorted((form.guess, name) for name, form in _FORMS.items() if form.guess)
    guessed = [name for _, name in guessable if name in described][:1]
    wanted = placed[-1] if placed else named or guessed
    if found := [name for name in wanted if name in described]:
        return found
    if wanted:
        raise BadInput(f"its api.h must define {' and '.join(_FORMS[wanted[0]].macros)}")
    outputs = dict.fromkeys(_FORMS[name].macros[-1] for _, name in guessable)
    raise BadInput(f"its api.h must define {' or '.join(outputs)}")


def _macros_for(interface: str, macros: Mapping[str, int]) -> dict[str, int]:
    """One api.h may describe an AEAD and a hash."""
    names = (*_FORMS[interface].macros, *_FORMS[interface].optional_macros, "CRYPTO_NOOVERLAP")
    return {name: macros[name] for name in names if name in macros}


def _renames(wrappers: list[bytes]) -> dict[str, str]:
    """NIST's benchmark lists the entry points, by any names, in a structure."""
    entries = {ending: name for form in _FORMS.values() for ending, name in form.endings.items()}
    renames = {}
    for wrapper in wrappers:
        fields = re.sub(rb'"[^"\n]*"', b"", without_comments(wrapper).partition(b"{")[2])
        for name, ending in re.findall(
            rf"\b(\w*({'|'.join(entries)}))\b", fields.decode("latin-1"), re.ASCII
        ):
            if name != entries[ending]:
                renames[name] = entries[ending]
    return renames
