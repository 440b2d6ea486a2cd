"""The bubblewrap command line that confines a tool working on someone else's code."""

import os
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

NOBODY = 65534
_MIB = 1 << 20
# Debian reaches compilers and newlib through these links.
_SYSTEM_FILES = ("/etc/alternatives", "/etc/ld.so.cache")


@dataclass(frozen=True)
class Sandbox:
    """No network, no privileges, and nothing in view but /usr, the working folder and `visible`."""

    visible: tuple[Path, ...] = ()
    memory_bytes: int | None = 2048 * _MIB  # address space; .NET reserves too much to have a limit
    file_bytes: int | None = 256 * _MIB
    processes: int = 256

    def wrap(self, argv: Sequence[str], folder: Path, env: Mapping[str, str]) -> list[str]:
        bwrap = shutil.which("bwrap") or "bwrap"
        view = ["--ro-bind", "/usr", "/usr"]
        for name in ("bin", "sbin", "lib", "lib64"):
            view += ["--symlink", f"usr/{name}", f"/{name}"]
        view += ["--dev", "/dev", "--perms", "1777", "--size", str(256 * _MIB), "--tmpfs", "/tmp"]
        for path in (*map(Path, _SYSTEM_FILES), *self.visible):
            view += [*_open_parents(path), "--ro-bind-try", str(path), str(path)]
        view += [*_open_parents(folder), "--bind", str(folder), str(folder)]

        outside = [bwrap, "--die-with-parent", "--unshare-pid", *view, "--proc", "/proc"]
        isolate = [f"--unshare-{space}" for space in ("user", "ipc", "net", "uts", "cgroup-try")]
        isolate += ["--disable-userns", "--new-session", "--cap-drop", "ALL", "--clearenv"]
        for name, value in {"PATH": "/usr/bin", "LC_ALL": "C", **env}.items():
            isolate += ["--setenv", name, value]
        enter = ["--chdir", str(folder), *self._limits(), *argv]
        if os.geteuid() != 0:
            return [*outside, "--remount-ro", "/", *isolate, *enter]

        # Process limits do not bind root, and nobody else may look into root's home: so root only
        # builds the view, and the rest happens inside it as an ordinary user.
        outside += ["--ro-bind", bwrap, "/bwrap", "--remount-ro", "/"]
        drop = ["/usr/bin/setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
        return [*outside, *drop, "/bwrap", "--dev-bind", "/", "/", *isolate, *enter]

    def _limits(self) -> list[str]:
        limits = ["/usr/bin/prlimit", "--core=0", f"--nproc={self.processes}"]
        if self.memory_bytes:
            limits.append(f"--as={self.memory_bytes}")
        if self.file_bytes:
            limits.append(f"--fsize={self.file_bytes}")
        return [*limits, "--"]


def _open_parents(path: Path) -> list[str]:
    """Bubblewrap would make the missing parents of a mount point private to root."""
    parents = [parent for parent in reversed(path.parents) if len(parent.parts) > 1]
    return [word for parent in parents for word in ("--perms", "0755", "--dir", str(parent))]


def hand_over(folder: Path) -> None:
    """Lets the sandbox's user work in `folder`."""
    if os.geteuid() == 0:
        for path in (folder, *folder.rglob("*")):
            os.chown(path, NOBODY, NOBODY, follow_symlinks=False)
