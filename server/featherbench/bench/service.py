"""How soon the service answers, on a scratch database."""

import contextlib
import statistics
import time
from collections.abc import Callable, Iterator

from featherbench_db.background import SWEEP
from featherbench_db.models import Json
from featherbench_runner.planning.downloads import example_archive
from featherbench_runner.system import launcher

from ..staging.processes import Server, wait_for
from .figure import Figure

_REPEATS = 3


def _seconds(action: Callable[[], object]) -> float:
    start = time.monotonic()
    action()
    return time.monotonic() - start


def _warm_jobs(server: Server) -> Iterator[Figure]:
    for target, limit in (("atmega128", 2), ("cortex-m3", 3)):

        def job(target: str = target) -> None:
            assert server.run_job(scheme="spix", targets=[target])["status"] == "done"

        job()
        median = statistics.median(_seconds(job) for _ in range(_REPEATS))
        yield Figure(f"Submit to result, warm: all of SPIX on {target}", "s", median, limit)


def _filling(server: Server, start: float) -> Iterator[Figure]:
    """Of a new data folder, whose server was started at `start`."""
    wait_for("first figure", lambda: server.call("figures")["figures"])
    note = "from the server's start, with tools installed and nothing built"
    yield Figure("First chart of the standard sweep", "s", time.time() - start, 5, note=note)

    def ended() -> list[Json]:
        jobs: list[Json] = server.call("jobs")
        return jobs if all(job["finished_at"] for job in jobs) else []

    def seconds_of(jobs: list[Json]) -> float | None:
        is_done = all(job["status"] == "done" for job in jobs)
        return max(job["finished_at"] for job in jobs) - start if is_done else None

    jobs = wait_for("end of the filling", ended, 3600, pause=2)
    [sweep] = (job for job in jobs if job["kind"] == SWEEP)
    name = f"The standard sweep, {sweep['units_total']} binaries"
    yield Figure(name, "s", seconds_of([sweep]), 300, note=sweep["error"] or note)
    problem = next((job["error"] for job in jobs if job["error"]), None)
    name = f"Every page filled, by {len(jobs)} jobs"
    yield Figure(name, "s", seconds_of(jobs), 600, note=problem or note)


def figures() -> Iterator[Figure]:
    with launcher.scratch_folder() as folder, contextlib.ExitStack() as servers:
        start = time.time()
        cold = Server(folder / "data", env={"FEATHERBENCH_BUILD_CACHE": str(folder / "builds")})
        servers.callback(cold.stop)
        yield from _filling(cold, start)

        cold.stop()
        yield Figure(
            "Restart until the server answers",
            "s",
            _seconds(cold.start),
            5,
            note="without npm's own start",
        )
        yield from _warm_jobs(cold)
        if not launcher.sandbox_problem():
            seconds = _seconds(
                lambda: cold.finished(cold.call("uploads", example_archive())["job_id"])
            )
            yield Figure("The example upload, verified on every core", "s", seconds, 15)
