"""`npm test`: set up, then every linter, type checker and test."""

from functools import partial
from pathlib import Path

from setup import set_up
from steps import BIN, run, timed

_CHECKS: dict[str, tuple[str | Path, ...]] = {
    "Python lint": (BIN / "ruff", "check"),
    "Python format": (BIN / "ruff", "format", "--check"),
    "Python types": (BIN / "mypy",),
    "Direction of imports": (BIN / "lint-imports", "--no-cache"),
    "Web lint and types": ("npm", "run", "--silent", "lint"),
    "Web unit tests": ("npm", "run", "--silent", "test:web"),
    "The modem in Rust": ("npm", "run", "--silent", "test:modem"),
    "Python tests": (
        BIN / "pytest",
        "-q",
        "--numprocesses=2",
        "--dist=worksteal",
        "--durations=10",
    ),
    "Browser tests": ("npm", "run", "--silent", "test:e2e"),
}

if __name__ == "__main__":
    set_up(for_tests=True)
    for title, command in _CHECKS.items():
        timed(title, partial(run, *command))
