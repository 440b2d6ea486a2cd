"""Sets of files, held in memory by relative path."""

import hashlib
from collections.abc import Mapping
from pathlib import Path


def digest_of(files: Mapping[str, bytes]) -> str:
    """A SHA-256 over names and contents. Stored results depend on it, so it never changes."""
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(f"{name}\0{len(files[name])}\0".encode(errors="surrogateescape"))
        digest.update(files[name])
    return digest.hexdigest()


def read_files(folder: Path) -> dict[str, bytes]:
    """Every file at or below `folder`."""
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Makes the folders that they need, and replaces files that exist."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
