"""Files that are kept by the hash of what made them, within a size limit."""

import contextlib
import hashlib
import math
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from .paths import cache_folder
from .variables import Variable

_DEFAULT_LIMIT_MB = 512
# Looking at every file takes longer than a small build, so a process does it for its first file,
# and again whenever it has added this share of the limit.
_UNCHECKED_SHARE = 0.01
_unchecked_bytes: dict[Path, float] = {}


def _folder() -> Path:
    if not (named := Variable.BUILD_CACHE.read()):
        return cache_folder("builds")
    Path(named).mkdir(parents=True, exist_ok=True)
    return Path(named).resolve()


def cached_file(key: object, make: Callable[[], bytes]) -> Path:
    """`repr(key)` must cover all that `make` depends on. Safe among threads and processes."""
    folder = _folder()
    path = folder / hashlib.sha256(repr(key).encode(errors="surrogateescape")).hexdigest()
    try:
        os.utime(path)
    except FileNotFoundError:
        content = make()
        with tempfile.NamedTemporaryFile(dir=folder, delete=False) as file:
            file.write(content)
        Path(file.name).chmod(0o755)
        Path(file.name).replace(path)
        limit = float(Variable.BUILD_CACHE_MB.read() or _DEFAULT_LIMIT_MB) * (1 << 20)
        _unchecked_bytes[folder] = _unchecked_bytes.get(folder, math.inf) + len(content)
        if _unchecked_bytes[folder] > _UNCHECKED_SHARE * limit:
            _unchecked_bytes[folder] = 0
            _evict(folder, limit, keep=path)
    return path


def _evict(folder: Path, room: float, keep: Path) -> None:
    """Drops the least recently used files that do not fit into `room` bytes."""
    # Another process may be evicting too; then the next build finishes the job.
    with contextlib.suppress(FileNotFoundError):
        files = [(path.stat(), path) for path in folder.glob("[0-9a-f]" * 64)]
        for status, path in sorted(files, key=lambda file: -file[0].st_mtime):
            room -= status.st_size
            if room < 0 and path != keep:
                path.unlink()
