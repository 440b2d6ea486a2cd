"""`npm test`: set up, then every linter, type checker and test."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setup import set_up
from steps import BIN, ROOT, say

Checks = dict[str, tuple[str | Path, ...]]

_PYTHON_TESTS: Checks = {
    "Python tests": (BIN / "pytest", "-q", "--numprocesses=2", "--dist=worksteal", "--durations=25")
}
# Each of these leaves a core idle, so they run beside the Python tests.
_OTHERS: Checks = {
    "Python lint": (BIN / "ruff", "check"),
    "Python format": (BIN / "ruff", "format", "--check"),
    "Python types": (BIN / "mypy",),
    "Direction of imports": (BIN / "lint-imports", "--no-cache"),
    "Web lint and types": ("npm", "run", "--silent", "lint"),
    "Web unit tests": ("npm", "run", "--silent", "test:web"),
    "The modem in Rust": ("npm", "run", "--silent", "test:modem"),
    "Browser tests": ("npm", "run", "--silent", "test:e2e"),
}


def failures_of(checks: Checks) -> list[str]:
    """Prints each check's output in one piece, as it ends."""
    failed = []
    for title, command in checks.items():
        say(f"==> {title}")
        start = time.monotonic()
        done = subprocess.run(
            command,
            cwd=ROOT,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            check=False,
        )
        verdict = "FAILED" if done.returncode else "passed"
        say(f"{done.stdout}    {title}: {verdict} in {time.monotonic() - start:.0f} s")
        failed += [title] if done.returncode else []
    return failed


if __name__ == "__main__":
    set_up(for_tests=True)
    with ThreadPoolExecutor() as pool:
        lanes = list(pool.map(failures_of, (_PYTHON_TESTS, _OTHERS)))
    if failed := [title for lane in lanes for title in lane]:
        sys.exit(f"Failed: {', '.join(failed)}.")
