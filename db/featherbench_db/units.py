"""Jobs as workers see them. Each step names the dispatch that it belongs to, so that work which is
started twice is still stored once."""

import time
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import exists, func, select
from sqlalchemy.orm import Session

from .database import upsert
from .jobs import OPEN_UNIT, add_log_line, lock_job, units_of
from .models import Artefact, Job, JobResult, Unit
from .products import Products, store_products
from .results import IDENTITY

MAX_ATTEMPTS = 5
_DISPATCHED = ("queued", "running")
_BATCH = 50
_SHOWN_ERRORS = 5


@dataclass(frozen=True)
class Dispatch:
    job_id: str
    unit_id: str
    number: int
    queue: str
    priority: int = 1  # lower runs sooner

    @property
    def workflow_id(self) -> str:
        return f"{self.unit_id}-{self.number}"


def _dispatch_of(unit: Unit, priority: int = 1) -> Dispatch:
    return Dispatch(unit.job_id, unit.id, unit.dispatches, unit.queue, priority)


def _ready(session: Session, queues: Collection[str], window: int) -> list[tuple[str, str, int]]:
    """Jobs with waiting units and room in their window: id, owner, and how much room."""
    waiting = select(Unit.job_id).where(Unit.status == "waiting", Unit.queue.in_(queues))
    out = select(Unit.job_id, func.count().label("count"))
    out = out.where(Unit.status.in_(_DISPATCHED), Unit.queue.in_(queues))
    counted = out.group_by(Unit.job_id).subquery()
    room = window - func.coalesce(counted.c.count, 0)
    query = select(Job.id, Job.owner, room).outerjoin(counted, counted.c.job_id == Job.id)
    query = query.where(Job.id.in_(waiting), room > 0).order_by(Job.created_at).limit(_BATCH)
    return [(job_id, owner, free) for job_id, owner, free in session.execute(query)]


def has_work(session: Session, queues: Collection[str], window: int) -> bool:
    return bool(_ready(session, queues, window))


def dispatch_units(session: Session, queues: Collection[str], window: int) -> list[Dispatch]:
    """No job has more than `window` units out, and an owner's priority falls with each one: so a
    small job passes a sweep, and one owner's job passes another's hundred."""
    owners = select(Job.owner, func.count()).join(Unit).where(Unit.status.in_(_DISPATCHED))
    load = Counter(dict(session.execute(owners.group_by(Job.owner)).all()))
    dispatches = []
    for job_id, owner, room in _ready(session, queues, window):
        query = select(Unit).where(
            Unit.job_id == job_id, Unit.status == "waiting", Unit.queue.in_(queues)
        )
        query = query.order_by(Unit.position).limit(room).with_for_update(skip_locked=True)
        for unit in session.scalars(query):
            unit.status, unit.dispatches, unit.updated_at = (
                "queued",
                unit.dispatches + 1,
                time.time(),
            )
            load[owner] += 1
            dispatches.append(_dispatch_of(unit, load[owner]))
    return dispatches


def dispatched_before(session: Session, moment: float) -> list[Dispatch]:
    query = select(Unit).where(Unit.status.in_(_DISPATCHED), Unit.updated_at < moment)
    return [_dispatch_of(unit) for unit in session.scalars(query)]


def is_wanted(session: Session, dispatch: Dispatch) -> bool:
    current = (Unit.id == dispatch.unit_id, Unit.dispatches == dispatch.number)
    return bool(session.scalar(select(exists().where(*current, Unit.status.in_(_DISPATCHED)))))


def _locked(session: Session, dispatch: Dispatch) -> tuple[Job, Unit] | None:
    job = lock_job(session, dispatch.job_id)
    unit = session.get(Unit, dispatch.unit_id, with_for_update=True)
    if job and unit and unit.dispatches == dispatch.number and unit.status in _DISPATCHED:
        return job, unit
    return None


def start_unit(session: Session, dispatch: Dispatch, worker: str) -> Unit | None:
    """None if it is not to run: it is done or cancelled, or it keeps killing workers."""
    if not (locked := _locked(session, dispatch)):
        return None
    job, unit = locked
    if unit.attempts >= MAX_ATTEMPTS:
        error = f"{unit.title}: given up, because {MAX_ATTEMPTS} workers died while running it."
        finish_unit(session, dispatch, Products(error=error))
        return None
    if unit.attempts:
        add_log_line(session, job.id, f"{unit.title}: starting again, after a worker was lost")
    job.status = unit.status = "running"
    unit.worker, unit.attempts, unit.updated_at = worker, unit.attempts + 1, time.time()
    return unit


def return_unit(session: Session, dispatch: Dispatch, blameless: bool) -> None:
    """Puts it back to be dispatched anew."""
    if locked := _locked(session, dispatch):
        _, unit = locked
        unit.attempts -= blameless and unit.status == "running"
        unit.status, unit.worker = "waiting", None


def finish_unit(session: Session, dispatch: Dispatch, products: Products) -> None:
    if not (locked := _locked(session, dispatch)):
        return
    job, unit = locked
    for result_id in store_products(session, products):
        upsert(
            session, JobResult, {"job_id": job.id, "result_id": result_id}, ["job_id", "result_id"]
        )
    for name, content in products.artefacts.items():
        upsert(
            session,
            Artefact,
            {"job_id": job.id, "name": name, "content": content},
            ["job_id", "name"],
        )
    unit.status, unit.error = "failed" if products.error else "done", products.error
    gaps = [{name: gap[name] for name in gap if name != IDENTITY} for gap in products.gaps]
    unit.output = products.output | ({"gaps": gaps} if gaps else {})
    unit.updated_at = time.time()
    add_log_line(session, job.id, products.error or f"{unit.title}: done")
    if not session.scalar(
        select(exists().where(Unit.job_id == job.id, Unit.status.in_(OPEN_UNIT)))
    ):
        _end_job(session, job, units_of(session, job.id))


def _end_job(session: Session, job: Job, units: Sequence[Unit]) -> None:
    """What does not fit, or is for another core, fails a job only if it leaves no figure at all."""
    errors = [unit.error for unit in units if unit.error]
    if not errors and not session.scalar(select(exists().where(JobResult.job_id == job.id))):
        errors = [gap["message"] for unit in units for gap in unit.output.get("gaps", [])]
    errors = list(dict.fromkeys(errors))
    more = [f"(and {len(errors) - _SHOWN_ERRORS} more)"] if len(errors) > _SHOWN_ERRORS else []
    job.status, job.finished_at = "failed" if errors else "done", time.time()
    job.error = "\n".join([*errors[:_SHOWN_ERRORS], *more]) or None


def queue_lengths(session: Session) -> Counter[tuple[str, str]]:
    """Open units by queue and status."""
    query = select(Unit.queue, Unit.status, func.count()).where(Unit.status.in_(OPEN_UNIT))
    rows = session.execute(query.group_by(Unit.queue, Unit.status))
    return Counter({(queue, status): count for queue, status, count in rows})
