"""Many jobs over two workers, while the workers, the server and the database are killed."""

import contextlib
import signal
import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sqlalchemy import func, select

from featherbench_db import jobs
from featherbench_db.database import Database
from featherbench_db.models import JobResult, Result
from featherbench_runner.system import launcher
from featherbench_runner.system.errors import CheckFailed

from ..staging.postgresql import PostgreSQL
from ..staging.processes import Daemon, Server, wait_for
from .figure import Figure

_JOBS = 1000
_KILLS = 3
_MEMORY_MB, _MEMORY_GROWTH_MB = 300, 15


@dataclass(frozen=True)
class Outcome:
    lost: int
    stored_twice: int
    memory_mb: list[float]  # the server's, once per tenth of the jobs that it took


def _job(number: int) -> dict[str, object]:
    """Each has lengths of its own, and so exactly one result of its own."""
    lengths = {"message_bytes": [number % 100], "ad_bytes": [number // 100]}
    return {"scheme": "ascon-aead128/fast", "targets": ["atmega128"], **lengths}


def _kill_and_restart(daemon: Daemon) -> None:
    daemon.stop(signal.SIGKILL)
    daemon.start()


def survive(folder: Path, count: int, kills: int, postgresql: PostgreSQL | None) -> Outcome:
    """On SQLite if no PostgreSQL is given. The processes share the database and no folder."""
    url = postgresql.new_database() if postgresql else f"sqlite:///{folder}/shared.sqlite"
    env = {"FEATHERBENCH_DATABASE_URL": url}
    with contextlib.ExitStack() as running:
        server = Server(folder / "server", "--no-worker", "--no-sweep", env=env)
        workers = [
            Daemon(folder / name, "worker", "--slots", 1, env=env) for name in ("one", "two")
        ]
        for daemon in (server, *workers):
            running.callback(daemon.stop)
        database = running.enter_context(contextlib.closing(Database(url)))

        def ended() -> int:
            with database.reading() as session:
                counts = jobs.count_by_status(session)
            return sum(n for status, n in counts.items() if status not in jobs.OPEN_JOB)

        ids, memory = [], []
        for number in range(count):
            ids.append(server.call("jobs", _job(number))["id"])
            server.call(f"jobs/{ids[number // 2]}")
            if (number + 1) % max(count // 10, 1) == 0:
                memory.append(server.memory_mb())

        blows: list[Callable[[], None]] = [
            partial(_kill_and_restart, daemon)
            for _ in range(kills)
            for daemon in (workers[0], server)
        ]
        if postgresql:
            blows.insert(len(blows) // 2, partial(_restart, postgresql))
        already = ended()
        for done, blow in enumerate(blows, start=1):
            share = already + (count - already) * done // (len(blows) + 2)
            wait_for("progress", partial(lambda least: ended() >= least, share), 600, pause=0.2)
            blow()
        with contextlib.suppress(CheckFailed):  # what has not ended by then counts as lost
            wait_for("end", lambda: ended() == count, 120 + count, pause=0.5)

        finished = [server.call(f"jobs/{job_id}") for job_id in ids]
        with database.reading() as session:
            rows, links = (
                session.scalar(select(func.count()).select_from(t)) or 0
                for t in (Result, JobResult)
            )
    whole = sum(job["status"] == "done" and bool(job["results"]) for job in finished)
    return Outcome(count - whole, max(rows, links) - whole, memory)


def _restart(postgresql: PostgreSQL) -> None:
    postgresql.stop()
    time.sleep(2)
    postgresql.start()


def figures() -> Iterator[Figure]:
    with launcher.scratch_folder() as folder, contextlib.ExitStack() as running:
        postgresql = PostgreSQL(folder / "postgresql")
        running.callback(postgresql.stop)
        for name, database in (("PostgreSQL", postgresql), ("SQLite", None)):
            (folder / name).mkdir()
            outcome = survive(folder / name, _JOBS, _KILLS, database)
            note = f"a worker and the server killed {_KILLS} times each" + (
                ", PostgreSQL restarted" * bool(database)
            )
            yield Figure(f"{_JOBS:,} jobs on {name}: lost", "jobs", outcome.lost, 0, note=note)
            yield Figure(
                f"{_JOBS:,} jobs on {name}: stored twice", "results", outcome.stored_twice, 0
            )
            yield Figure(
                f"Server memory on {name}, highest", "MB", max(outcome.memory_mb), _MEMORY_MB
            )
            growth = outcome.memory_mb[-1] - statistics.median(outcome.memory_mb[:3])
            note = "from the 200th job taken to the last"
            yield Figure(
                f"Server memory on {name}, growth", "MB", growth, _MEMORY_GROWTH_MB, note=note
            )
