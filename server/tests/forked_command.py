"""Runs `featherbench` in a fork of a process that has only imported it."""

import atexit
import multiprocessing
import os
import sys
import tempfile
from pathlib import Path

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(
    ["featherbench.cli.main", "alembic.command", "sqlalchemy.dialects.sqlite"]
)


def _as_the_command(words, environment, cwd, folder):
    from featherbench.cli.main import main

    for descriptor, name in ((1, "out"), (2, "err")):
        os.dup2(os.open(Path(folder, name), os.O_WRONLY | os.O_CREAT), descriptor)
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(cwd)
    tempfile.tempdir = None
    sys.argv = ["featherbench", *words]
    try:
        main()
    finally:
        atexit._run_exitfuncs()  # a fork ends without them


def run_forked(words, environment, cwd):
    """The exit status, standard output and standard error."""
    with tempfile.TemporaryDirectory() as folder:
        process = _CONTEXT.Process(target=_as_the_command, args=(words, environment, cwd, folder))
        process.start()
        process.join(600)
        process.kill()
        return process.exitcode, *(Path(folder, name).read_text() for name in ("out", "err"))
