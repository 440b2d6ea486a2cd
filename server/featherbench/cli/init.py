"""`init`: a first featherbench.toml for a library."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument

from featherbench_runner.submissions.archive import read_path
from featherbench_runner.submissions.first_settings import first_settings
from featherbench_runner.submissions.settings import SETTINGS_FILE
from featherbench_runner.system.errors import BadInput

from .options import AsJson, Data
from .output import print_json, say


def init(
    folder: Annotated[Path, Argument(help="The library's folder.")] = Path(),
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    """Write a first featherbench.toml from the sources and headers in a folder.

    With --json: {file, sources, include}.
    """
    if not folder.is_dir():
        raise BadInput(f"There is no folder {folder}.")
    text, sources, include = first_settings(read_path(folder).files)
    try:
        with (folder / SETTINGS_FILE).open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise BadInput(f"Cannot write {folder / SETTINGS_FILE}: {error.strerror}.") from error
    if as_json:
        print_json({"file": str(folder / SETTINGS_FILE), "sources": sources, "include": include})
    command = f"featherbench run {shlex.quote(str(folder))} --target nrf52840"
    say(f"Wrote {folder / SETTINGS_FILE}. Say in it what to measure, and then try: {command}")
