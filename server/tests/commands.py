"""Runs the real command, and speaks to a real server."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import httpx
from forked_command import run_forked


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def featherbench(*arguments, env=None, cwd=None):
    """In a process of its own. That is forked from one which has the code imported, since the
    import takes longer than most commands; a PYTHONPATH needs a new interpreter."""
    words, environment = list(map(str, arguments)), os.environ | (env or {})
    if "PYTHONPATH" in (env or {}):
        command = [sys.executable, "-m", "featherbench", *words]
        done = subprocess.run(
            command, capture_output=True, text=True, timeout=600, env=environment, cwd=cwd
        )
        ran = Ran(done.returncode, done.stdout, done.stderr)
    else:
        ran = Ran(*run_forked(words, environment, cwd or Path.cwd()))
    assert "Traceback" not in ran.err, ran.err
    return ran


def client_of(server, token=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return httpx.Client(base_url=f"{server.url}/api", headers=headers, timeout=120, trust_env=False)
