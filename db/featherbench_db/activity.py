"""A cheap way to tell that something has changed."""

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from .database import key_of
from .models import Gap, Job, Report, Result, Unit, Upload, Worker


def revision(session: Session) -> str:
    """Differs after a result, report, job, worker or upload has come, moved on or gone."""
    marks = (
        select(func.max(Result.id)),
        select(func.max(Gap.created_at)),
        select(func.max(Report.created_at)),
        select(func.max(Job.created_at)),
        select(func.max(Job.finished_at)),
        select(func.max(Unit.updated_at)),
        select(func.count(Worker.id)),
        select(func.count(Upload.id)),
        select(func.count(Upload.id)).where(Upload.published),
    )
    return key_of(*session.execute(select(*(mark.scalar_subquery() for mark in marks))).one())
