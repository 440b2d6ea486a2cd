"""The steps that build the WebAssembly, the dashboard and the manual."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from shell import Shell
from steps import BIN, NOTES, ROOT, Stamp, Step

PINS = "firmware-runner/featherbench_runner/system/pins"
_SITE = ROOT / "web/dist"  # only ever the whole site, since exports and wheels copy it
_EARLY_SITE = NOTES / "site"  # the server looks here first

_CIPHER_SOURCES = (
    *("crypto", "wasm/ciphers", f"{PINS}/emscripten.txt"),
    *(f"firmware-runner/featherbench_runner/{package}" for package in ("kinds", "schemes")),
)
_MODEM_SOURCES = ("wasm/modem", "wasm/build_modem.py", f"{PINS}/rust.txt")
_SITE_SOURCES = ("web", "package.json", "package-lock.json")
_MANUAL = ROOT / "docs/dist"
_MANUAL_BUILT = Stamp(_MANUAL / ".built", "docs", "requirements.txt")
_WEBASSEMBLY = {
    "ciphers": Stamp(ROOT / "wasm/dist/.ciphers-built", *_CIPHER_SOURCES),
    "modem": Stamp(ROOT / "wasm/dist/.modem-built", *_MODEM_SOURCES),
}
_WHOLE, _EARLY = (
    Stamp(folder / ".built", *_SITE_SOURCES, *_CIPHER_SOURCES, *_MODEM_SOURCES)
    for folder in (_SITE, _EARLY_SITE)
)


def _lacking() -> list[str]:
    return [name for name, stamp in _WEBASSEMBLY.items() if not stamp.is_current()]


def _built_apart(shell: Shell, lacking: Sequence[str]) -> Path:
    fresh = NOTES / "fresh-site"
    options = ("--outDir", fresh, "--emptyOutDir")
    without = {"FEATHERBENCH_SITE_WITHOUT": ",".join(lacking)}
    shell.run("npm", "run", "--silent", "build:site", "--", *options, env=without)
    return fresh


def _whole_site(shell: Shell) -> None:
    with _WHOLE.renewed():
        fresh = _built_apart(shell, ())
        shutil.rmtree(_SITE, ignore_errors=True)
        shutil.move(fresh, _SITE)
        (_EARLY_SITE / "index.html").unlink(missing_ok=True)


def _add_early_site(shell: Shell) -> None:
    """Earlier files stay, since an open page may still ask for them."""
    fresh = _built_apart(shell, _lacking())
    files = [path for path in fresh.rglob("*") if path.is_file()]
    for file in sorted(files, key=lambda path: path.name == "index.html"):
        (place := _EARLY_SITE / file.relative_to(fresh)).parent.mkdir(parents=True, exist_ok=True)
        file.replace(place)


def _has_first_site() -> bool:
    return not _lacking() or (_EARLY.is_current() and (_EARLY_SITE / "index.html").is_file())


def _first_site(shell: Shell) -> None:
    with _EARLY.renewed():
        shutil.rmtree(_EARLY_SITE, ignore_errors=True)
        _add_early_site(shell)


def _ciphers(is_served: bool, shell: Shell) -> None:
    with _WEBASSEMBLY["ciphers"].renewed():
        shell.run("npm", "run", "--silent", "build:wasm")
    if is_served and _lacking():
        _add_early_site(shell)


def _modem(shell: Shell) -> None:
    with _WEBASSEMBLY["modem"].renewed():
        shell.run("npm", "run", "--silent", "build:modem")


def _manual(shell: Shell) -> None:
    """A warning, such as a link that leads nowhere, fails it."""
    with _MANUAL_BUILT.renewed(), tempfile.TemporaryDirectory() as scratch:
        fresh, options = Path(scratch, "html"), ("--fail-on-warning", "--quiet", "-d", scratch)
        shell.run(BIN / "sphinx-build", *options, "docs", fresh)
        shutil.rmtree(_MANUAL, ignore_errors=True)
        shutil.move(fresh, _MANUAL)


def site_steps(is_served: bool) -> list[Step]:
    """A site that is served at once is first built without the WebAssembly that is not there."""
    first = Step("first-site", "The first pages", _has_first_site, _first_site, needs=("node",))
    return [
        *([first] if is_served else []),
        Step(
            "ciphers",
            "The ciphers in WebAssembly",
            _WEBASSEMBLY["ciphers"].is_current,
            partial(_ciphers, is_served),
            needs=("python",),
        ),
        Step("manual", "The manual", _MANUAL_BUILT.is_current, _manual, needs=("python",)),
        Step("modem", "The modem", _WEBASSEMBLY["modem"].is_current, _modem, needs=("python",)),
        Step(
            "site",
            "The whole dashboard",
            lambda: _WHOLE.is_current() and not _lacking(),
            _whole_site,
            needs=("node", *_WEBASSEMBLY),
        ),
    ]
