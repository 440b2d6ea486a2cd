"""Runs the real command, and speaks to a real server."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass

import httpx


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def featherbench(*arguments, env=None, cwd=None):
    command = [sys.executable, "-m", "featherbench", *map(str, arguments)]
    done = subprocess.run(
        command, capture_output=True, text=True, timeout=600, env=os.environ | (env or {}), cwd=cwd
    )
    assert "Traceback" not in done.stderr, done.stderr
    return Ran(done.returncode, done.stdout, done.stderr)


def client_of(server, token=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return httpx.Client(base_url=f"{server.url}/api", headers=headers, timeout=120, trust_env=False)
