"""The jobs that measure implementations or look for their leaks."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field
from sqlalchemy.orm import Session

from featherbench_db.jobs import NewJob, NewUnit
from featherbench_db.models import Json, Upload
from featherbench_db.products import Products
from featherbench_runner.catalogue import schemes
from featherbench_runner.core import HOST, microcontrollers
from featherbench_runner.errors import BadInput, unknown_name
from featherbench_runner.operations import find_operation

from ..matrix import Candidates, Matrix, Names, Task, built_in_candidates, plan
from ..tasks import LEAKAGE, leakage_task, measure_task
from ..uploads import Submission, latest_upload_with, stored_upload
from .context import UnitContext

MEASURE = "measure"
_UPLOAD_LENGTHS = [16, 128]


class JobRequest(Matrix):
    kind: Literal["measure", "leakage"] = "measure"
    scheme: Names = Field(
        default=[], description="One or several; each may be SCHEME/IMPLEMENTATION."
    )
    implementation: str | None = Field(
        default=None, description="By default all that each target has."
    )
    upload_id: str | None = Field(
        default=None, description="By default the latest that has the scheme."
    )


def unit_for(kind: str, task: Task) -> NewUnit:
    title = task.title + (": timing leaks" if kind == LEAKAGE else "")
    return NewUnit(kind, title, task.target, task.model_dump(), size=len(task.lengths))


def _upload_meant(session: Session, request: JobRequest, viewer: str | None) -> Upload | None:
    if request.upload_id:
        return stored_upload(session, request.upload_id, viewer)
    if not request.scheme:
        raise BadInput("A job needs a scheme, or an upload_id.")
    scheme, _, implementation = request.scheme[0].partition("/")
    implementation = request.implementation or implementation
    if scheme.lower() in schemes() and ":" not in implementation:
        return None
    return latest_upload_with(session, scheme, implementation or None, viewer)


def _uploaded_candidates(upload: Upload, names: Sequence[str]) -> Candidates:
    offered = Submission.stored(upload, with_files=False).candidates()
    by_name = {f"{each.scheme}/{each.implementation}": each for each in offered}
    for name in names:
        if name not in (*by_name, *(each.scheme for each in offered)):
            raise unknown_name(f"implementation of the upload {upload.name!r}:", name, by_name)
    chosen = [each for name, each in by_name.items() if not names or {name, each.scheme} & {*names}]
    return lambda core: chosen


def plan_job(session: Session, request: JobRequest, viewer: str | None) -> NewJob:
    suffix = f"/{request.implementation}" if request.implementation else ""
    names = [name if "/" in name else name + suffix for name in request.scheme]
    upload = _upload_meant(session, request, viewer)
    candidates = _uploaded_candidates(upload, names) if upload else built_in_candidates(names)
    tasks = [task for _, task in plan(request, candidates)]
    if request.kind == LEAKAGE and any(task.target == HOST for task in tasks):
        raise BadInput("The host gives no instruction trace: choose a simulated core.")
    for task in tasks:
        task.upload_id = upload.id if upload else None
    what = ", ".join(names) or (upload.name if upload else "")
    title = f"{what} on {', '.join(dict.fromkeys(task.target for task in tasks))}"
    units = [unit_for(request.kind, task) for task in tasks]
    return NewJob(request.kind, title, request.model_dump(), units, upload.id if upload else None)


def first_jobs(session: Session, upload: Upload) -> list[NewJob]:
    """What a new upload gets unasked: figures on every core, then the search for leaks."""
    targets = [core.name for core in microcontrollers()]
    requests = (
        JobRequest(upload_id=upload.id, targets=targets, message_bytes=_UPLOAD_LENGTHS),
        JobRequest(upload_id=upload.id, targets=targets, kind="leakage"),
    )
    return [plan_job(session, request, upload.owner) for request in requests]


def run_measure(payload: Json, context: UnitContext) -> Products:
    task = Task.model_validate(payload)
    candidate = context.candidate(task.scheme, task.implementation, task.upload_id)
    return measure_task(candidate, task, context.report)


def run_leakage(payload: Json, context: UnitContext) -> Products:
    task = Task.model_validate(payload)
    candidate = context.candidate(task.scheme, task.implementation, task.upload_id)
    is_main = task.operation == find_operation(candidate.interface, candidate.sizes, None).name
    context.report(f"{task.title}: comparing traces")
    products = leakage_task(candidate, task, None if is_main else task.operation)
    products.output["leakage"] = [report.content for report in products.reports]
    return products
