"""Tools that are on their way: those that `npm start` sets up behind its server, and those that
this process is fetching."""

import json
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from .paths import asset
from .variables import Variable

_SILENT_SECONDS = 20  # after which the set-up counts as ended


@dataclass(frozen=True)
class Arrival:
    name: str
    title: str
    state: Literal["waiting", "working", "failed"]
    detail: str = ""  # what is happening, or the cause of the failure
    fraction: float | None = None
    brings: tuple[str, ...] = ()  # Debian packages


own_fetches: dict[str, Arrival] = {}


def notes_folder() -> Path:
    """Where `scripts/crew.py` writes."""
    return Path(Variable.SETUP_NOTES.read() or asset(".setup"))


def of_set_up() -> list[Arrival]:
    """What a running set-up has not finished. It tries a failed step again later."""
    try:
        status = json.loads((notes_folder() / "status.json").read_bytes())
        if not 0 <= time.monotonic() - status["at"] < _SILENT_SECONDS:
            return []
        return [Arrival(**{**each, "brings": tuple(each["brings"])}) for each in status["tools"]]
    except (OSError, ValueError, LookupError, TypeError):
        return []


def bringing(*needs: str) -> list[Arrival]:
    """Each need is the name of a step of the set-up, or of a Debian package."""
    return [each for each in of_set_up() if {each.name, *each.brings} & {*needs}]


def on_its_way(*needs: str) -> Arrival | None:
    return next((each for each in bringing(*needs) if each.state != "failed"), None)


def all_arrivals() -> list[Arrival]:
    return list(({each.name: each for each in of_set_up()} | own_fetches).values())
