"""Bringing your own code: uploading it, reading its verdicts, publishing and deleting it."""

import tempfile

from anyio import to_thread
from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel
from sqlalchemy.orm import Session
from starlette.datastructures import UploadFile

from featherbench_db import jobs, models, quotas, results, uploads
from featherbench_runner.checking.uploads.candidate import Uploaded
from featherbench_runner.kinds import kind_with
from featherbench_runner.planning.downloads import example_archive
from featherbench_runner.submissions import archive
from featherbench_runner.submissions.manifest import Skipped
from featherbench_runner.submissions.settings import FunctionCalls
from featherbench_runner.system import launcher
from featherbench_runner.system.errors import BadInput
from featherbench_runner.targets.target import targets

from ..jobs.first_jobs import first_jobs, try_call
from ..uploads import is_stored, store_submission, submission_of
from .catalogue import zip_response
from .jobs import JobSummary, add_charged, summaries
from .leaks import leaks_of_upload
from .schemas import Gap, Leak, Result
from .state import Author, Service, Shared, Viewer, Writer
from .upload_forms import OPENAPI, Brought, Part

_MAX_ROWS = 5000

router = APIRouter(tags=["uploads"])


class Found(BaseModel):
    scheme: str
    implementation: str
    kind: str
    folder: str
    is_known_scheme: bool
    is_library: bool  # its settings describe it, and `folder` is its name there
    vector_file: str | None
    key_bytes: int
    nonce_bytes: int
    output_bytes: int
    calls: FunctionCalls | None  # of a function, as they were given
    runs_on: list[str] | None  # the targets that it is built or marked for; None for any


class Upload(BaseModel):
    id: str
    name: str
    version: int
    owner: str
    published: bool
    created_at: float
    implementations: list[Found]
    skipped: list[Skipped]


class NewUpload(Upload):
    job_id: str
    leakage_job_id: str


class UploadInFull(Upload):
    jobs: list[JobSummary]
    results: list[Result]  # but those that are refuted
    gaps: list[Gap]
    leakage: list[Leak]
    previous_results: list[Result]  # of the version before


class Publication(BaseModel):
    published: bool


def _runs_on(candidate: Uploaded) -> list[str] | None:
    names = [each.name for each in targets() if not candidate.not_for(each)]
    return names if len(names) < len(targets()) else None


def upload_view(row: models.Upload) -> Upload:
    submission = submission_of(row, with_files=False)
    found = [
        Found(
            **each.entry.model_dump(),
            implementation=each.implementation,
            kind=kind_with(each.interface).name,
            key_bytes=each.sizes.key,
            nonce_bytes=each.sizes.nonce,
            output_bytes=each.sizes.output,
            runs_on=_runs_on(each),
        )
        for each in submission.candidates()
    ]
    stored = {name: getattr(row, name) for name in Upload.model_fields if hasattr(row, name)}
    return Upload(**stored, implementations=found, skipped=submission.manifest.skipped)


def _found(session: Session, upload_id: str, viewer: str | None) -> models.Upload:
    if row := uploads.find_upload(session, upload_id, viewer):
        return row
    raise HTTPException(404, "There is no such upload.")


def _accept(brought: Brought, author: Author, service: Service) -> NewUpload:
    if author.limits:
        with service.database.reading() as session:
            quotas.check_work(session, author.name, author.limits, 1)
    submission = brought.examine()
    if brought.given.function:
        try_call(submission.candidates()[0])
    packed = archive.pack(submission.files)
    with service.database.reading() as session:
        added = 0 if is_stored(session, submission, author.name) else len(packed)
        if author.limits:
            quotas.check_storage(session, author.name, author.limits, added)
    service.database.require_room(added)
    with service.database.writing() as session:
        row = store_submission(session, submission, author.name, packed)
        planned = first_jobs(session, row)
        if author.limits:
            quotas.check_work(session, author.name, author.limits, sum(it.size for it in planned))
        job_id, leakage_job_id = (add_charged(session, job, author) for job in planned)
        view = upload_view(row)
    service.wake_worker()
    return NewUpload(**view.model_dump(), job_id=job_id, leakage_job_id=leakage_job_id)


async def accept_in_turn(brought: Brought, author: Author, service: Service) -> NewUpload:
    """Uploads that wait hold no thread, or one owner's could take all that the routes have."""
    async with service.uploading[author.name]:
        return await to_thread.run_sync(
            _accept, brought, author, service, limiter=service.examiners
        )


@router.post("/uploads", status_code=202, openapi_extra=OPENAPI)
async def create_upload(
    request: Request, author: Writer, service: Shared, name: str = "", filename: str = ""
) -> NewUpload:
    """Takes an archive, a source, a `.a` or an ELF file, as the body or a form's file; or a folder
    as a form's files with their paths for names. A source in the body needs its `filename`.
    `function`, `setup`, `expect` and `header`, in the form or the query, are those of `run`. Queues
    figures and a search for leaks on every core, or on a chip for what no core can run."""
    await run_in_threadpool(launcher.require_sandbox)
    query = request.query_params
    if not request.headers.get("content-type", "").startswith("multipart/form-data"):
        with tempfile.TemporaryFile() as body:
            async for chunk in request.stream():
                body.write(chunk)
            return await accept_in_turn(Brought.of([(filename, body)], query), author, service)
    async with request.form(max_files=archive.MAX_FILES) as form:
        files = [value for _, value in form.multi_items() if isinstance(value, UploadFile)]
        if not files:
            raise BadInput("The form holds no file.")
        parts: list[Part] = [(file.filename or "", file.file) for file in files]
        return await accept_in_turn(Brought.of(parts, query, form), author, service)


@router.get("/uploads")
def list_uploads(viewer: Viewer, service: Shared) -> list[Upload]:
    """Every version, newest first."""
    with service.database.reading() as session:
        return [upload_view(row) for row in uploads.list_uploads(session, viewer)]


@router.get("/uploads/example.zip", response_class=Response)
def get_example(viewer: Viewer) -> Response:
    """The example submission."""
    return zip_response(example_archive(), "example")


def upload_in_full(
    session: Session, row: models.Upload, viewer: str | None, service: Service
) -> UploadInFull:
    def results_of(upload: models.Upload) -> list[Result]:
        standing: results.Filters = {"upload_id": [upload.id], "refuted": [False]}
        views = results.page_of_views(session, standing, viewer, 0, _MAX_ROWS)
        return [Result(**view) for view in views]

    versions = uploads.versions_of(session, row.owner, row.name, viewer)
    earlier = [each for each in versions if each.version < row.version]
    gaps = results.find_gaps(session, {"upload_id": [row.id]}, viewer, _MAX_ROWS, any_version=True)
    return UploadInFull(
        **upload_view(row).model_dump(),
        jobs=summaries(session, jobs.list_jobs(session, viewer, 50, row.id), service),
        results=results_of(row),
        gaps=[Gap(**gap) for gap in gaps],
        leakage=leaks_of_upload(session, row.id, viewer),
        previous_results=results_of(earlier[0]) if earlier else [],
    )


@router.get("/uploads/{upload_id}")
def get_upload(upload_id: str, viewer: Viewer, service: Shared) -> UploadInFull:
    """One version, with its results, gaps and leak verdicts."""
    with service.database.reading() as session:
        return upload_in_full(session, _found(session, upload_id, viewer), viewer, service)


@router.get("/uploads/{upload_id}/source", response_class=Response)
def download_upload(upload_id: str, viewer: Viewer, service: Shared) -> Response:
    """That version's files as an archive."""
    with service.database.reading() as session:
        row = _found(session, upload_id, viewer)
        return zip_response(row.archive, f"upload-{row.id}")


@router.patch("/uploads/{upload_id}")
def publish_upload(upload_id: str, change: Publication, author: Writer, service: Shared) -> Upload:
    """A published version, with its source and results, is there for every reader."""
    with service.database.writing() as session:
        row = _found(session, upload_id, author.name)
        author.must_own(row.owner, "upload")
        row.published = change.published
        if not row.published:
            jobs.cancel_guests_jobs(session, row)
        return upload_view(row)


@router.delete("/uploads/{upload_id}", status_code=204)
def delete_upload(upload_id: str, author: Writer, service: Shared) -> None:
    """Removes this version with its results and jobs."""
    with service.database.writing() as session:
        row = _found(session, upload_id, author.name)
        author.must_own(row.owner, "upload")
        uploads.delete_upload(session, row)
