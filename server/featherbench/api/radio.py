"""The modem's stored error rates, and the jobs that measure them."""

from collections import defaultdict

from fastapi import APIRouter, HTTPException
from pydantic import BaseModel
from sqlalchemy.orm import Session

from featherbench_db import jobs, reports
from featherbench_db.models import Json

from ..jobs.radio import RADIO_SWEEP, SweepConditions, SweepPoint, SweepRequest, plan_sweep
from .jobs import JobSummary, submit, summaries
from .schemas import Accepted
from .state import Shared, Viewer, Writer

router = APIRouter(tags=["radio"])


class RadioSweep(BaseModel):
    id: str
    title: str
    command: str  # repeats it
    conditions: SweepConditions
    points: list[SweepPoint]  # by rising SNR


class RadioSweeps(BaseModel):
    sweeps: list[RadioSweep]  # the one with the newest point first


class SweepJob(BaseModel):
    job: JobSummary
    sweep: RadioSweep  # with the points that this job has measured so far, and no others


def stored_sweeps(session: Session, viewer: str | None) -> RadioSweeps:
    curves: defaultdict[str, list[Json]] = defaultdict(list)
    for report in reports.find_reports(session, RADIO_SWEEP, viewer):
        curves[report.subject].append(report.content)
    return RadioSweeps(sweeps=[_stored(subject, contents) for subject, contents in curves.items()])


def _stored(subject: str, newest_first: list[Json]) -> RadioSweep:
    """Points that another version of the modem made are left out: they are another curve."""
    conditions = SweepConditions.model_validate(newest_first[0]["conditions"])
    points = [SweepPoint.model_validate(content["point"]) for content in newest_first]
    points = [point for point in points if point.modem_digest == points[0].modem_digest]
    return _curve(subject, conditions, points, [point.snr_db for point in points])


def _curve(
    subject: str, conditions: SweepConditions, points: list[SweepPoint], snr_db: list[float]
) -> RadioSweep:
    return RadioSweep(
        id=subject,
        title=conditions.title(),
        command=conditions.command(sorted(set(snr_db))),
        conditions=conditions,
        points=sorted(points, key=lambda point: point.snr_db),
    )


@router.get("/radio/sweeps")
def list_radio_sweeps(viewer: Viewer, service: Shared) -> RadioSweeps:
    """The stored curves of error rates, each with the command that repeats it."""
    with service.database.reading() as session:
        return stored_sweeps(session, viewer)


@router.get("/radio/jobs/{job_id}")
def get_radio_sweep_job(job_id: str, viewer: Viewer, service: Shared) -> SweepJob:
    """A modem sweep's job, with its own points."""
    with service.database.reading() as session:
        row = jobs.find_job(session, job_id, viewer)
        if not row or row.kind != RADIO_SWEEP:
            raise HTTPException(404, "There is no such sweep.")
        [job] = summaries(session, [row], service)
        outputs = [unit.output for unit in jobs.units_of(session, job_id)]
    request = SweepRequest.model_validate(job.request)
    conditions = request.conditions()
    points = [SweepPoint.model_validate(each["point"]) for each in outputs if "point" in each]
    return SweepJob(job=job, sweep=_curve(conditions.key(), conditions, points, request.snr_db))


@router.post("/radio/sweeps", status_code=202)
def create_radio_sweep(request: SweepRequest, author: Writer, service: Shared) -> Accepted:
    """Queues a modem sweep. Sweeps under the same conditions add to one curve."""
    return submit(plan_sweep(request), author, service)
