"""Running and announcing the steps of the other scripts. They use the standard library alone,
since they run before anything is installed."""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
BIN = VENV / "bin"
TOOL_MISSING = 3
_SIGN_OF_LIFE_SECONDS = 15  # downloads and compilers are silent for longer
_NOT_SOURCE = {"node_modules", "dist", "target", "__pycache__", "pkg"}


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def run(*command: str | Path, env: Mapping[str, str] | None = None) -> None:
    """Ends the script if the command fails."""
    words = [str(word) for word in command]
    status = subprocess.run(
        words, cwd=ROOT, env={**os.environ, **(env or {})}, check=False
    ).returncode
    if status:
        say(f"Failed with status {status}: {' '.join(words)[:300]}")
        sys.exit(status if status > 0 else 1)


def timed(title: str, action: Callable[[], None]) -> None:
    say(f"==> {title}")
    start, done = time.monotonic(), threading.Event()

    def show_life() -> None:
        while not done.wait(_SIGN_OF_LIFE_SECONDS):
            say(f"    still at work after {time.monotonic() - start:.0f} s: {title[:40]}")

    threading.Thread(target=show_life, daemon=True).start()
    try:
        action()
    finally:
        done.set()
    say(f"    {title}: {time.monotonic() - start:.0f} s")


def source_files(*places: str) -> list[Path]:
    files = [ROOT / place for place in places if (ROOT / place).is_file()]
    for place in places:
        for folder, children, names in os.walk(ROOT / place):
            children[:] = [c for c in children if c not in _NOT_SOURCE and not c.startswith(".")]
            files += [Path(folder, name) for name in names]
    return sorted(files)


def once(title: str, stamp: Path, inputs: Iterable[Path], action: Callable[[], None]) -> None:
    """Skips the step if its inputs, and the checkout's place, are as when it last succeeded."""
    digest = hashlib.sha256()
    for path in inputs:
        digest.update(os.fsencode(path) + b"\0" + path.read_bytes())
    if stamp.is_file() and stamp.read_text() == digest.hexdigest():
        return
    timed(title, action)
    stamp.write_text(digest.hexdigest())
