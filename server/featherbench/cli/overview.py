"""`list`, `doctor` and `example`: what there is, and whether it works here."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from featherbench_db.errors import StorageError
from featherbench_runner.backends.registry import simulator_for
from featherbench_runner.building.toolchain import Toolchain
from featherbench_runner.radio.usrp import installation
from featherbench_runner.system import conda, launcher
from featherbench_runner.system.errors import (
    BadInput,
    FeatherbenchError,
    PackagesMissing,
    ToolMissing,
)
from featherbench_runner.system.paths import PACKAGE, asset
from featherbench_runner.targets.core import Core, cores

from ..jobs.worker_radios import has_radios
from ..manual import TROUBLE, pointer_to
from ..settings import open_database
from .options import AsJson, Data
from .output import print_json, print_table, say


def list_catalogue(as_json: AsJson = False, data: Data = None) -> None:
    """List the built-in schemes, the cores and their chips."""
    from ..api.catalogue import catalogue_view

    catalogue = catalogue_view()
    if as_json:
        print_json(catalogue.model_dump(mode="json"))
        return
    print_table(
        ("scheme", "kind", "standing", "implementations", "operations"),
        [
            (
                s.name,
                s.kind,
                s.standing + ", weak" * bool(s.security and s.security.weak),
                ", ".join(i.name for i in s.implementations),
                ", ".join(s.operations),
            )
            for s in catalogue.schemes
        ],
    )
    print_table(
        ("target", "figures are", "compilers", "options", "chips"),
        [
            (
                *(t.name, t.accuracy, ", ".join(t.compilers), ", ".join(t.options) or None),
                ", ".join(part.title for part in catalogue.parts if part.target == t.name) or None,
            )
            for t in catalogue.targets
            if t.core == t.name
        ],
    )


def _compiler(toolchain: Toolchain) -> str:
    launcher.require(toolchain.compiler.link[0], toolchain.compiler.packages)
    return toolchain.version


def _sandbox() -> str:
    launcher.require_sandbox()
    return "bubblewrap works"


def _dashboard() -> str:
    launcher.await_tools("site")
    if not asset("web/dist/index.html").exists():
        raise ToolMissing("The dashboard is not built: run `npm run setup`.")
    return "built"


def _download(name: str) -> str:
    tool = conda.FOR_JOBS[name]
    if conda.is_installed(name):
        return "fetched"
    return f"will be fetched from conda-forge on first use, for {tool.purpose}: {tool.sizes}"


def _uhd(fetch: bool) -> str:
    """Few have radios, so the others are spared a large download."""
    if not (fetch or has_radios() or installation.is_at_hand()):
        return "fetched on first use; `featherbench doctor --usrp` fetches and tries it now"
    return installation.try_uhd(installation.find_uhd())


def _checks(data: Path | None, usrp: bool) -> dict[str, Callable[[], str]]:
    checks: dict[str, Callable[[], str]] = {}
    for core in cores().values():
        for compiler in core.compilers:
            checks[f"{core.name}: {compiler}"] = partial(
                _compiler, Toolchain.choose(core, compiler)
            )
        checks[f"{core.name}: simulator"] = partial(_simulator, core)
    checks["usrp: UHD"] = partial(_uhd, usrp)
    checks |= {f"download: {name}": partial(_download, name) for name in conda.FOR_JOBS}
    database = {"database": lambda: str(open_database(data).url)}
    return checks | {"sandbox": _sandbox, "dashboard": _dashboard} | database


def _simulator(core: Core) -> str:
    backend = simulator_for(core)
    is_ready = backend.prepare(core)
    return backend.versions(core).simulator + ("" if is_ready else " (fetched on first use)")


def doctor(
    as_json: AsJson = False,
    data: Data = None,
    usrp: Annotated[
        bool, Option("--usrp", help="Fetch UHD to try it. No radio is opened or looked for.")
    ] = False,
) -> None:
    """Check the tools, the sandbox and the database, and say how to get what is missing.

    With --json: a list of {check, ok, detail}.
    """
    rows, packages = [], list[str]()
    for name, check in _checks(data, usrp).items():
        try:
            with launcher.before_waiting(launcher.refuse_to_wait):
                rows.append({"check": name, "ok": True, "detail": check()})
        except (FeatherbenchError, StorageError) as problem:
            rows.append({"check": name, "ok": False, "detail": str(problem)})
            packages += problem.packages if isinstance(problem, PackagesMissing) else ()
    if packages:
        ask = f"Install, or ask an administrator for: {' '.join(dict.fromkeys(packages))}"
        rows.append({"check": "Debian packages", "ok": False, "detail": ask})
    if as_json:
        print_json(rows)
    else:
        print_table(("check", "ok", "detail"), [list(row.values()) for row in rows])
    if not all(row["ok"] for row in rows):
        say(pointer_to(f"{TROUBLE}#a-tool-is-missing"))
        raise Exit(ToolMissing.exit_status)


# The loop that compares the tag, and the same loop stopping at the first wrong byte.
_LEAKY_COMPARISON = (
    "PEBBLE_TAG_BYTES; i++)\n        difference",
    "PEBBLE_TAG_BYTES && !difference; i++)\n        difference",
)


def example(
    folder: Annotated[Path, Argument(help="A folder that does not exist yet.")],
    library: Annotated[
        bool, Option("--library", help="Write a library with an API of its own instead.")
    ] = False,
    leaky: Annotated[
        bool, Option("--leaky", help="Write that library with a timing leak, as in the tutorial.")
    ] = False,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    """Write a small submission to start your own from.

    With --json: {folder}.
    """
    if folder.exists():
        raise BadInput(f"{folder} exists already; name a new folder.")
    shutil.copytree(PACKAGE / ("example_library" if library or leaky else "example"), folder)
    if leaky:
        modes = folder / "src/ccm.c"
        modes.write_text(modes.read_text().replace(*_LEAKY_COMPARISON))
    if as_json:
        print_json({"folder": str(folder)})
    say(f"Now try: featherbench run {folder} --target all")
