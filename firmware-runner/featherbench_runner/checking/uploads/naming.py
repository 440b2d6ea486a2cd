"""Gives each implementation of an upload its vector file, its scheme and its label."""

import posixpath
import re
from collections import Counter
from collections.abc import Mapping, Sequence

from ...building.program import Sizes
from ...kinds import find_operation, kind_with, kinds
from ...kinds.common.vector import Vector
from ...schemes.catalogue import Scheme, schemes
from ...submissions.archive import Tree
from ...submissions.layouts import find_entries
from ...submissions.manifest import Entry, Manifest
from ...system.errors import BadInput, FeatherbenchError
from ...targets.core import HOST, find_core
from ..answers import boundary_inputs, outputs_on_host
from ..recognise import scheme_of
from .candidate import Uploaded
from .expectations import vectors_for

_VECTOR_FILE = re.compile(r"(kat[^/]*\.txt|\.rsp|\.kat|vectors?[^/]*\.txt)$", re.IGNORECASE)
_MAX_NAME_LENGTH = 64


def check_name(name: str) -> str:
    """Without spaces around it. Raises `BadInput` if it cannot name an upload."""
    name = name.strip()
    if not 0 < len(name) <= _MAX_NAME_LENGTH or not name.isprintable():
        raise BadInput(f"An upload's name must have 1 to {_MAX_NAME_LENGTH} printable characters.")
    return name


def name_from_file(file_name: str) -> str:
    """A valid name for an upload, from that of its archive or folder."""
    name = re.sub(r"(\.tar)?\.(zip|tar|tgz|gz|xz|bz2)$", "", file_name, flags=re.IGNORECASE)
    return "".join(filter(str.isprintable, name)).strip()[:_MAX_NAME_LENGTH] or "upload"


def discover(tree: Tree, upload_name: str) -> Manifest:
    """The implementations of an upload, each with its names. Raises `BadInput` if there is none."""
    found = find_entries(tree)
    return Manifest(
        entries=name_entries(found.entries, tree.files, upload_name), skipped=found.skipped
    )


def name_entries(entries: list[Entry], files: Mapping[str, bytes], upload_name: str) -> list[Entry]:
    """Fills in each entry's vector file, scheme and label, and returns the entries."""
    vector_files = sorted(path for path in files if _VECTOR_FILE.search(path))
    recognised: dict[str, Scheme | None] = {}
    for entry in entries:
        variant, entry.label = _variant_and_label(entry.folder, upload_name, len(entries) == 1)
        entry.vector_file = _vector_file(entry, vector_files, files)
        if entry.vector_file is None:
            known = _by_outputs(entry, files) or _by_name(entry, variant)
        else:
            if entry.vector_file not in recognised:
                recognised[entry.vector_file] = scheme_of(
                    _readable(entry, entry.vector_file, files)
                )
            known = recognised[entry.vector_file]
        entry.is_known_scheme = known is not None
        # Only what gives a built-in scheme's outputs may stand under its name.
        entry.scheme = known.name if known else variant + "-upload" * (variant.lower() in schemes())
    _tell_apart(entries)
    return entries


def _variant_and_label(folder: str, upload_name: str, is_alone: bool) -> tuple[str, str]:
    parts = folder.split("/") if folder else []
    marks = [i for i, part in enumerate(parts) if re.fullmatch(r"crypto_[a-z_]+", part)]
    below = parts[marks[-1] + 1 :] if marks else []
    if below:
        return below[0], "-".join(below[1:]) or below[0]
    return upload_name, "" if is_alone or not parts else parts[-1]


def _tell_apart(entries: Sequence[Entry]) -> None:
    """Where one name has several kinds, only the first kind of all keeps it bare."""
    named = [(entry.scheme, kind_with(entry.interface).name) for entry in entries]
    kinds_of_scheme = Counter(scheme for scheme, _ in set(named))
    for entry, (scheme, kind) in zip(entries, named, strict=True):
        if kinds_of_scheme[scheme] > 1 and kind != next(iter(kinds())):
            entry.scheme += f"-{kind}"
    uses = Counter((entry.scheme, entry.label) for entry in entries)
    for entry in entries:
        if uses[entry.scheme, entry.label] > 1:
            entry.label = entry.folder.replace("/", "-")


def _readable(entry: Entry, path: str, files: Mapping[str, bytes]) -> list[Vector]:
    try:
        return vectors_for(entry, path, files[path])
    except BadInput:
        return []


def _vector_file(entry: Entry, paths: Sequence[str], files: Mapping[str, bytes]) -> str | None:
    """The variant's own, which lies above the sources, comes before one beside them. A file that
    cannot be read is still chosen if it is the only one, so that its fault is reported."""
    folders = [entry.folder]
    while folders[-1] and not posixpath.basename(folders[-1]).startswith("crypto_"):
        folders.append(posixpath.dirname(folders[-1]))
    others = "|".join({*kinds(), "xof"} - {kind_with(entry.interface).name})
    other_kind = re.compile(rf"lwc_c?({others})_", re.IGNORECASE)
    near = [
        path
        for folder in (*folders[1:2], folders[0], *folders[2:])
        for path in paths
        if posixpath.dirname(path) == folder and not other_kind.match(posixpath.basename(path))
    ]
    return next((path for path in near if _readable(entry, path, files)), near[0] if near else None)


def _same_sizes(entry: Entry) -> list[Scheme]:
    def shape(sizes: Sizes) -> tuple[int, ...]:
        return sizes.key, sizes.nonce, sizes.secret_nonce, sizes.output

    wanted = (kind_with(entry.interface).name, shape(Sizes.from_macros(entry.macros)))
    return [scheme for scheme in schemes().values() if (scheme.kind, shape(scheme.sizes)) == wanted]


def _by_name(entry: Entry, variant: str) -> Scheme | None:
    def plain(name: str) -> str:
        return re.sub(r"[^a-z0-9]", "", name.lower())

    for scheme in _same_sizes(entry):
        if plain(variant) in map(plain, (scheme.name, *scheme.aliases)):
            return scheme
    return None


def _by_outputs(entry: Entry, files: Mapping[str, bytes]) -> Scheme | None:
    if not _same_sizes(entry):
        return None
    try:
        program = Uploaded("", entry, files).program(find_core(HOST))
        operation = find_operation(program.interface, program.sizes, None)
        inputs = boundary_inputs(operation, program.sizes)
        return scheme_of(outputs_on_host(program, operation, inputs))
    except FeatherbenchError:
        return None
