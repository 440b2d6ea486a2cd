"""Where the data is kept, and how much runs at once."""

import os
from pathlib import Path

import platformdirs

from featherbench_db.database import Database
from featherbench_runner.errors import BadInput


def default_slots() -> int:
    """More threads than this would only wait for the interpreter."""
    return min(os.cpu_count() or 1, 4)


def data_folder(given: Path | None) -> Path:
    default = os.environ.get("FEATHERBENCH_DATA") or platformdirs.user_data_dir("featherbench")
    folder = Path(given or default).expanduser().resolve()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot use {folder} as the data folder: {error.strerror}.") from error
    return folder


def open_database(data: Path | None) -> Database:
    if url := os.environ.get("FEATHERBENCH_DATABASE_URL"):
        return Database(url)
    return Database(data_folder(data) / "featherbench.sqlite")
