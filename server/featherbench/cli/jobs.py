"""`jobs` and `cancel`: the operator's hold on everybody's jobs."""

from datetime import UTC, datetime
from typing import Annotated

from typer import Argument, Option

from featherbench_db import jobs
from featherbench_db.uploads import LOCAL
from featherbench_runner.system.errors import BadInput

from ..settings import open_database
from .options import AsJson, Data
from .output import print_json, print_table, say

_COLUMNS = ("id", "owner", "status", "running", "waiting", "cost", "submitted", "title")


def _printable(name: str) -> str:
    if not name.isprintable():
        raise BadInput(f"{name[:40]!r} can name neither a job nor an owner.")
    return name


def list_jobs(
    owner: Annotated[str | None, Option(help="Only this owner's.")] = None,
    every: Annotated[bool, Option("--all", help="Those that have ended too.")] = False,
    limit: Annotated[int, Option(min=1, max=10_000, help="The most jobs to list.")] = 200,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    """List everybody's queued and running jobs, newest first.

    With --json: a list of {id, owner, status, running, waiting, cost, submitted, title}.
    """
    with open_database(data).reading() as session:
        found = jobs.jobs_of(session, owner and _printable(owner), not every, limit)
        counts = jobs.unit_counts(session, [job.id for job in found])

        def units(job_id: str, *statuses: str) -> int:
            return sum(n for (_, status), n in counts[job_id].items() if status in statuses)

        rows = [
            (
                *(job.id, job.owner, job.status),
                *(units(job.id, "running"), units(job.id, "waiting", "queued"), job.size),
                datetime.fromtimestamp(job.created_at, UTC).isoformat(timespec="seconds"),
                job.title,
            )
            for job in found
        ]
    if as_json:
        print_json([dict(zip(_COLUMNS, row, strict=True)) for row in rows])
    elif rows:
        print_table(_COLUMNS, rows)
    else:
        say("No jobs." if every else "No job is queued or running.")


def cancel(
    ids: Annotated[
        list[str] | None, Argument(metavar="[JOB]...", help="As `jobs` lists them.")
    ] = None,
    owner: Annotated[str | None, Option(help="Every open job of this owner.")] = None,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    """Cancel anybody's jobs. Results that have landed stay.

    With --json: {cancelled}.
    """
    if bool(ids) == bool(owner):
        raise BadInput("Name either jobs or an --owner.")
    with open_database(data).writing() as session:
        cancelled = (
            jobs.cancel_jobs_of(session, _printable(owner), jobs.BY_OPERATOR) if owner else []
        )
        for job_id in sorted(ids or ()):
            if not jobs.find_job(session, _printable(job_id), LOCAL):
                raise BadInput(f"There is no job {job_id[:40]!r}. Nothing was cancelled.")
            cancelled += [job_id] * jobs.cancel_job(session, job_id, jobs.BY_OPERATOR)
    if as_json:
        print_json({"cancelled": cancelled})
    say(f"Cancelled {len(cancelled):,} job(s).")
