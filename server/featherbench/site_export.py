"""Writes the dashboard as static files, which any web server can host from any folder."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel
from sqlalchemy.orm import Session

from featherbench_db import reports, results, uploads
from featherbench_db.database import Database
from featherbench_runner.planning.downloads import firmware_archive
from featherbench_runner.schemes.catalogue import schemes
from featherbench_runner.system import launcher
from featherbench_runner.system.errors import BadInput, ToolMissing
from featherbench_runner.system.paths import asset
from featherbench_runner.targets.chip import chip_file, chips
from featherbench_runner.targets.core import HOST
from featherbench_runner.targets.target import targets

from .api.catalogue import catalogue_view, get_published
from .api.chips import Chips, chips_view, with_calibrations
from .api.fields import stored_field_study
from .api.handshakes import stored_capture, stored_handshakes
from .api.hardware import stored_hardware
from .api.leaks import current_leaks
from .api.own_chips import stored_own_chips
from .api.radio import stored_sweeps
from .api.results import Figures, Profile, ResultInFull, result_in_full
from .api.uploads import upload_view
from .jobs.profiling import PROFILE
from .manual import manual_folder
from .reproduction.papers import PAPERS, reproduce

# The site is public, so it holds what a visitor with no token sees: no unpublished upload.
_VISITOR = None
_ALL = 2**31 - 1
_MODE = '<meta name="featherbench-mode" content="{}"'


def export_site(database: Database, folder: Path) -> int:
    """Returns the number of results written. An earlier export in `folder` is replaced."""
    launcher.await_tools("site", "manual")
    built = asset("web/dist")
    if not all((each / "index.html").is_file() for each in (built, manual_folder())):
        raise ToolMissing("The dashboard is not built: run `npm run setup`.")
    _make_room(folder)
    shutil.copytree(built, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("index.html"))
    shutil.copytree(manual_folder(), folder / "manual", dirs_exist_ok=True)
    page = (built / "index.html").read_bytes()
    static_page = page.replace(_MODE.format("server").encode(), _MODE.format("static").encode())
    (folder / "index.html").write_bytes(static_page)
    with database.reading() as session:
        for answers in _ANSWERS:
            for name, content in answers(session):
                _write(folder / "data" / name, content)
    return len(list(folder.glob("data/results/*.json")))


def _make_room(folder: Path) -> None:
    """Deletes only what an export wrote, so that an upload withdrawn since leaves no file."""
    index = folder / "index.html"
    if index.is_file() and _MODE.format("static").encode() in index.read_bytes():
        for name in ("assets", "data", "manual"):
            shutil.rmtree(folder / name, ignore_errors=True)
    elif folder.exists() and not (folder.is_dir() and not any(folder.glob("[!.]*"))):
        raise BadInput(f"{folder} is neither an empty folder nor an earlier export.")


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _json(model: BaseModel) -> bytes:
    return model.model_dump_json().encode()


def _sources(session: Session) -> Iterator[tuple[str, bytes]]:
    for scheme in schemes().values():
        for core in (each for each in targets() if each.name != HOST):
            for name in scheme.offered_on(core):
                archive = firmware_archive(scheme, name, core)
                yield f"source/{scheme.name}/{name}/{core.name}.zip", archive


def _overviews(session: Session) -> Iterator[tuple[str, bytes]]:
    figures = {
        "figures": results.current_figures(session, {}, _VISITOR, _ALL),
        "gaps": results.find_gaps(session, {}, _VISITOR, _ALL),
        "truncated": False,
    }
    listed = [upload_view(row).model_dump() for row in uploads.list_uploads(session, _VISITOR)]
    yield "catalogue.json", _json(catalogue_view())
    yield "published.json", _json(get_published(_VISITOR))
    yield "chips.json", _json(Chips(chips=with_calibrations(session, chips_view().chips)))
    yield from ((f"chips/{name}.toml", chip_file(name).read_bytes()) for name in chips())
    own_chips = [it.model_dump(mode="json") for it in stored_own_chips(session, _VISITOR)]
    yield "own-chips.json", json.dumps(own_chips).encode()
    yield "figures.json", _json(Figures.model_validate(figures))
    leaks = [leak.model_dump() for leak in current_leaks(session, _VISITOR)]
    yield "leakage.json", json.dumps(leaks).encode()
    yield "radio/sweeps.json", _json(stored_sweeps(session, _VISITOR))
    handshakes = stored_handshakes(session, _VISITOR, most=_ALL)
    yield "handshakes.json", _json(handshakes)
    for each in handshakes.handshakes:
        yield f"handshakes/{each.id}/capture.pcap", stored_capture(session, each.id, _VISITOR)
    yield "hardware.json", _json(stored_hardware(session, _VISITOR))
    yield "field-study.json", _json(stored_field_study(session, _VISITOR))
    for paper in PAPERS:
        yield f"papers/{paper}.json", _json(reproduce(session, paper)[0])
    yield "uploads.json", json.dumps(listed).encode()


def _results(session: Session) -> Iterator[tuple[str, bytes]]:
    for row in results.page_of_results(session, {}, _VISITOR, 0, _ALL):
        full = ResultInFull.model_validate(result_in_full(session, row, _VISITOR))
        yield f"results/{row.id}.json", _json(full)
        for report in reports.find_reports(session, PROFILE, _VISITOR, row.key, limit=1):
            yield f"results/{row.id}/profile.json", _json(Profile.model_validate(report.content))


# Each file is the answer of the route of its name. A page with routes of its own adds a function.
_ANSWERS = (_overviews, _results, _sources)
