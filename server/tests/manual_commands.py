"""Runs a page's commands in order, as its reader would. Each address in them is replaced by one of
the test's own."""

import contextlib
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from commands import featherbench
from public_key_uploading import kem

from featherbench.staging.emulator import gdb_server
from featherbench.staging.processes import Daemon, Server, free_port, wait_for
from featherbench_runner.system.files import write_files
from featherbench_runner.system.paths import asset

# Each is run by the named file instead, or cannot be run here, as the manual says.
ELSEWHERE = {
    "npm test": ".ci/run",
    "npm start": "server/tests/test_set_up.py",
    ".venv/bin/hatchling build": "server/tests/test_install.py",
    "pip install": "server/tests/test_install.py",
    ".venv/bin/python -m featherbench_runner.system.fetch": "server/tests/test_docker.py",
    "docker compose": None,
    "pyocd gdbserver": None,
}
_SERVER, _EMULATOR, _PROBE = "http://127.0.0.1:8000", "127.0.0.1:1234", "localhost:3333"


def blocks_of(page):
    """Each as its language and its text."""
    return re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def commands_in(block):
    return block.replace("\\\n", "").splitlines()


class Reader(contextlib.ExitStack):
    def __init__(self, folder, request):
        super().__init__()
        self._folder, self._request = folder, request
        self._env = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
        self._addresses = {}

    def run(self, line):
        """Gives what it printed."""
        command, _, comment = (part.strip() for part in line.partition(" # "))
        if command.startswith(tuple(ELSEWHERE)):
            return ""
        if _SERVER in command and _SERVER not in self._addresses:
            self._addresses[_SERVER] = self._start(Server, "--no-sweep", "--no-worker").url
        for theirs, ours in self._addresses.items():
            command = command.replace(theirs, ours)
        if command.startswith("featherbench "):
            status = re.fullmatch(r"exits with (\d)", comment)
            return self._featherbench(command, int(status[1]) if status else 0)
        return self._other(command)

    def _start(self, kind, *arguments):
        started = self._request.getfixturevalue("started")
        return started(kind, self._folder / "served", *arguments, env=self._env)

    def _featherbench(self, command, status):
        command, _, file = command.partition(" > ")
        words = shlex.split(command)[1:]
        if _PROBE in words:  # there is none, so the command must get as far as looking for it
            words[words.index(_PROBE)], status = f"127.0.0.1:{free_port()}", 2
        elif words[0] in ("serve", "worker"):
            return self._daemon(words)
        if "pqm4" in words:  # its layout, with our own code in it
            files = kem(label="m4fspeed").items()
            write_files(self._folder / "pqm4", {name: text.encode() for name, text in files})
        ran = featherbench(*words, cwd=self._folder, env=self._env)
        assert ran.status == status, f"{command}\n{ran.err}"
        assert status != 2 or "Nothing is listening" in ran.err, ran.err
        if file:
            (self._folder / file).write_text(ran.out)
        return ran.out + ran.err

    def _daemon(self, words):
        if words[0] == "serve":
            options = [it.replace("0.0.0.0", "127.0.0.1") for it in words[1:]]
            assert self._start(Server, *options, "--no-sweep").stop() == 0
        else:
            worker = self._start(Daemon, *words)
            wait_for("worker", lambda: featherbench("worker", "--check", env=self._env).status == 0)
            assert worker.stop() == 0
        return ""

    def _other(self, command):
        if command.startswith("export FEATHERBENCH_DATABASE_URL=postgresql://"):
            database = self._request.getfixturevalue("postgresql").new_database()
            self._env["FEATHERBENCH_DATABASE_URL"] = database
        elif command.startswith("export PATH="):
            found = self._shell(f"{command}; command -v featherbench", asset("."))
            assert Path(found.strip()) == asset(".venv/bin/featherbench")
        elif " && cd " in command:
            self._folder = Path(self._shell(f"HOME=$PWD; {command}; pwd", self._folder).strip())
        elif command.startswith("qemu-system-"):
            port = free_port()
            words = shlex.split(command.replace(_EMULATOR, f"127.0.0.1:{port}"))
            self._addresses[_EMULATOR] = self.enter_context(gdb_server(words, port))
        else:
            return self._shell(command, self._folder)
        return ""

    def _shell(self, command, folder):
        done = subprocess.run(
            ["bash", "-e", "-c", command],
            cwd=folder,
            env=os.environ | self._env | {"no_proxy": "127.0.0.1"},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
        return done.stdout
