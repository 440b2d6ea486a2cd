"""The modem's stored error rates, and the jobs that measure them."""

from collections import defaultdict

from fastapi import APIRouter
from pydantic import BaseModel
from sqlalchemy.orm import Session

from featherbench_db import reports
from featherbench_db.models import Json

from ..jobs.radio import RADIO_SWEEP, SweepConditions, SweepPoint, SweepRequest, plan_sweep
from .jobs import submit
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


def stored_sweeps(session: Session, viewer: str | None) -> RadioSweeps:
    curves: defaultdict[str, list[Json]] = defaultdict(list)
    for report in reports.find_reports(session, RADIO_SWEEP, viewer):
        curves[report.subject].append(report.content)
    return RadioSweeps(sweeps=[_curve(subject, contents) for subject, contents in curves.items()])


def _curve(subject: str, newest_first: list[Json]) -> RadioSweep:
    """Points that another version of the modem made are left out: they are another curve."""
    conditions = SweepConditions.model_validate(newest_first[0]["conditions"])
    points = [SweepPoint.model_validate(content["point"]) for content in newest_first]
    points = [point for point in points if point.modem_digest == points[0].modem_digest]
    points.sort(key=lambda point: point.snr_db)
    command = conditions.command([point.snr_db for point in points])
    return RadioSweep(
        id=subject, title=conditions.title(), command=command, conditions=conditions, points=points
    )


@router.get("/radio/sweeps")
def list_radio_sweeps(viewer: Viewer, service: Shared) -> RadioSweeps:
    with service.database.reading() as session:
        return stored_sweeps(session, viewer)


@router.post("/radio/sweeps", status_code=202)
def create_radio_sweep(request: SweepRequest, author: Writer, service: Shared) -> Accepted:
    return submit(plan_sweep(request), author, service)
