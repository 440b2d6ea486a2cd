"""Where the data is kept."""

import contextlib
import os
from pathlib import Path

import platformdirs

from featherbench_db.database import Database
from featherbench_runner.system.errors import BadInput
from featherbench_runner.system.variables import Variable


def data_folder(given: str | os.PathLike[str] | None) -> Path:
    default = Variable.DATA.read() or platformdirs.user_data_dir("featherbench")
    folder = Path(given or default).expanduser().resolve()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot use {folder} as the data folder: {error.strerror}.") from error
    return folder


def open_database(data: str | os.PathLike[str] | None) -> Database:
    if url := Variable.DATABASE_URL.read():
        return Database(url)
    return Database(data_folder(data) / "featherbench.sqlite")


def using_database(data: str | os.PathLike[str] | None) -> contextlib.closing[Database]:
    """For a `with` block, at whose end no connection is left open."""
    return contextlib.closing(open_database(data))
