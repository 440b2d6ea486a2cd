"""A throwaway PostgreSQL server on loopback, from conda-forge, for benchmarks and tests."""

import itertools
import os
import secrets
import signal
import subprocess
from pathlib import Path

import psycopg

from featherbench_runner.system import conda

from .processes import free_port, wait_for

# PostgreSQL refuses to run as root, so root runs it under another name in a user namespace.
_NOT_AS_ROOT = (
    "bwrap",
    "--unshare-user",
    "--uid",
    "1000",
    "--die-with-parent",
    "--dev-bind",
    "/",
    "/",
)


class PostgreSQL:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._port, self._password = folder, free_port(), secrets.token_hex(16)
        self._names = (f"featherbench{number}" for number in itertools.count())
        (folder / "password").write_text(self._password)
        options = (
            "--username=bench",
            "--auth=scram-sha-256",
            f"--pwfile={folder}/password",
            "--encoding=UTF8",
        )
        subprocess.run(
            self._command("initdb", *options, "--no-sync"), check=True, capture_output=True
        )
        self.start()

    def _command(self, program: str, *options: str) -> list[str]:
        path = conda.prefix("lab") / "bin" / program
        return [
            *(_NOT_AS_ROOT if os.geteuid() == 0 else ()),
            str(path),
            "-D",
            f"{self._folder}/data",
            *options,
        ]

    def _url(self, database: str) -> str:
        return f"postgresql://bench:{self._password}@127.0.0.1:{self._port}/{database}"

    def _answers(self) -> bool:
        try:
            psycopg.connect(self._url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True

    def start(self) -> None:
        command = self._command(
            "postgres", "-p", str(self._port), "-h", "127.0.0.1", "-k", "", "-N", "200"
        )
        with (self._folder / "log").open("ab") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=log)
        wait_for("PostgreSQL", self._answers)

    def stop(self) -> None:
        """A fast shutdown, which cuts every connection."""
        os.kill(int((self._folder / "data/postmaster.pid").read_text().split()[0]), signal.SIGINT)
        self._process.wait(60)

    def new_database(self) -> str:
        """Its URL."""
        name = next(self._names)
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)
