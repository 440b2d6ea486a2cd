"""Submitting, following and cancelling jobs."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Header, HTTPException, Query, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from pydantic import BaseModel
from sqlalchemy.orm import Session

from featherbench_db import jobs, models, quotas, workers
from featherbench_db.errors import StorageError

from ..jobs.kinds import why_unserved
from ..jobs.measuring import LEFT_OUT, JobRequest, plan_job
from .schemas import Accepted, Gap, Result
from .state import Author, Service, Shared, Viewer, Writer

_EVENT_POLL_SECONDS = 0.15
_KEEP_ALIVE_SECONDS = 15

router = APIRouter(tags=["jobs"])


class JobSummary(BaseModel):
    id: str
    kind: str
    title: str
    owner: str
    status: Literal["queued", "running", "done", "failed", "cancelled"]
    error: str | None
    note: str | None  # why it is not moving
    left_out: list[str]  # what was asked for and is not run, with the reasons
    request: dict[str, Any]
    upload_id: str | None
    cost: int  # charged beforehand to its owner's quota, in measurements
    units_total: int
    units_done: int
    created_at: float
    finished_at: float | None


class Unit(BaseModel):
    title: str
    queue: str
    status: str
    error: str | None
    output: dict[str, Any]


class LogLine(BaseModel):
    id: int
    text: str
    created_at: float


class Job(JobSummary):
    results: list[Result]
    gaps: list[Gap]
    units: list[Unit]
    log: list[LogLine]
    artefacts: list[str]


def add_charged(session: Session, job: jobs.NewJob, author: Author) -> str:
    job_id = jobs.add_job(session, job, author.name)
    if author.limits:
        quotas.charge_job(session, job_id, author.limits)
    return job_id


def submit(job: jobs.NewJob, author: Author, service: Service) -> Accepted:
    service.database.require_room()
    with service.database.writing() as session:
        job_id = add_charged(session, job, author)
    service.wake_worker()
    return Accepted(id=job_id)


def summaries(session: Session, rows: Sequence[models.Job], service: Service) -> list[JobSummary]:
    counts = jobs.unit_counts(session, [row.id for row in rows])
    served, trouble = workers.served_queues(session), service.database.trouble()
    return [_summary(row, counts[row.id], served, trouble) for row in rows]


def _summary(
    row: models.Job, counts: Counter[tuple[str, str]], served: set[str], trouble: str | None
) -> JobSummary:
    waiting = {queue for queue, status in counts if status in jobs.OPEN_UNIT}
    stored = {name: getattr(row, name) for name in JobSummary.model_fields if hasattr(row, name)}
    # A worker that cannot write has no heartbeat either, so the database's trouble comes first.
    notes = [trouble if waiting else None, *map(why_unserved, sorted(waiting - served))]
    return JobSummary(
        **stored,
        cost=row.size,
        left_out=row.request.get(LEFT_OUT, []),
        note=" ".join(filter(None, dict.fromkeys(notes))) or None,
        units_total=counts.total(),
        units_done=sum(n for (_, status), n in counts.items() if status in ("done", "failed")),
    )


def _found(session: Session, job_id: str, viewer: str | None) -> models.Job:
    if row := jobs.find_job(session, job_id, viewer):
        return row
    raise HTTPException(404, "There is no such job.")


def _log(session: Session, job_id: str, after: int = 0) -> list[LogLine]:
    return [
        LogLine.model_validate(line, from_attributes=True)
        for line in jobs.log_of(session, job_id, after)
    ]


@router.post("/jobs", status_code=202)
def create_job(request: JobRequest, author: Writer, service: Shared) -> Accepted:
    """Queues the measurement of every point that the lists combine to."""
    with service.database.reading() as session:
        job = plan_job(session, request, author.name)
    return submit(job, author, service)


@router.get("/jobs")
def list_jobs(
    viewer: Viewer,
    service: Shared,
    limit: Annotated[int, Query(ge=1, le=500)] = 50,
    ids: Annotated[list[str] | None, Query(alias="id", max_length=500)] = None,
) -> list[JobSummary]:
    """Newest first. With `id`, which may be repeated, only those of them that exist."""
    with service.database.reading() as session:
        rows = jobs.list_jobs(session, viewer, len(ids) if ids else limit, ids=ids)
        return summaries(session, rows, service)


@router.get("/jobs/{job_id}")
def get_job(job_id: str, viewer: Viewer, service: Shared) -> Job:
    """Its status, results and gaps. `left_out` says why a scheme that was asked for is not run."""
    with service.database.reading() as session:
        [summary] = summaries(session, [_found(session, job_id, viewer)], service)
        units = jobs.units_of(session, job_id)
        return Job(
            **summary.model_dump(),
            results=[Result(**view) for view in jobs.results_of(session, job_id, viewer)],
            gaps=[
                Gap(**{"core": gap["target"]} | gap)
                for unit in units
                for gap in unit.output.get("gaps", [])
            ],
            units=[Unit.model_validate(unit, from_attributes=True) for unit in units],
            log=_log(session, job_id),
            artefacts=[artefact.name for artefact in jobs.artefacts_of(session, job_id)],
        )


@router.delete("/jobs/{job_id}")
def cancel_job(job_id: str, author: Writer, service: Shared) -> JobSummary:
    """Results that have landed stay. A job that has ended is left as it is."""
    with service.database.writing() as session:
        row = _found(session, job_id, author.name)
        author.must_own(row.owner, "job")
        jobs.cancel_job(session, job_id, None if row.owner == author.name else jobs.BY_OPERATOR)
        return summaries(session, [row], service)[0]


@router.post("/jobs/{job_id}/again", status_code=202)
def run_job_again(job_id: str, author: Writer, service: Shared) -> Accepted:
    """Queues the same request as a new job."""
    with service.database.reading() as session:
        row = _found(session, job_id, author.name)
        job = jobs.copy_of(session, row)
    return submit(job, author, service)


@router.get("/jobs/{job_id}/artefacts/{name}", response_class=Response)
def get_artefact(job_id: str, name: str, viewer: Viewer, service: Shared) -> Response:
    """A file that the job has made."""
    with service.database.reading() as session:
        for artefact in jobs.artefacts_of(session, _found(session, job_id, viewer).id):
            if artefact.name == name:
                headers = {"Content-Disposition": "attachment"}
                return Response(
                    artefact.content, media_type="application/octet-stream", headers=headers
                )
    raise HTTPException(404, "This job made no such file.")


@router.get("/jobs/{job_id}/events", response_class=StreamingResponse)
async def follow_job(
    job_id: str,
    viewer: Viewer,
    service: Shared,
    last_event_id: Annotated[int, Header(ge=0, le=2**31 - 1)] = 0,
) -> StreamingResponse:
    """Server-sent events: `log` with a LogLine, `progress` with a JobSummary whenever that
    changes, and at last `end` with the JobSummary."""

    def look(after: int) -> tuple[JobSummary, list[LogLine]]:
        with service.database.reading() as session:
            [summary] = summaries(session, [_found(session, job_id, viewer)], service)
            return summary, _log(session, job_id, after)

    async def events(summary: JobSummary, lines: list[LogLine]) -> AsyncIterator[str]:
        after, shown, quiet_since = last_event_id, None, time.monotonic()
        while not service.is_stopping():
            for line in lines:
                yield f"id: {(after := line.id)}\nevent: log\ndata: {line.model_dump_json()}\n\n"
            if summary != shown or time.monotonic() - quiet_since > _KEEP_ALIVE_SECONDS:
                shown, quiet_since = summary, time.monotonic()
                yield f"event: progress\ndata: {summary.model_dump_json()}\n\n"
            if summary.status not in jobs.OPEN_JOB:
                yield f"event: end\ndata: {summary.model_dump_json()}\n\n"
                return
            await asyncio.sleep(_EVENT_POLL_SECONDS)
            try:
                summary, lines = await run_in_threadpool(look, after)
            except (HTTPException, StorageError):
                return  # the client reconnects, and is then told why

    first = await run_in_threadpool(look, last_event_id)
    return StreamingResponse(
        events(*first), media_type="text/event-stream", headers={"Cache-Control": "no-store"}
    )
