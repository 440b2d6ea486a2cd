"""For whoever runs the service: health, workers and queues, and signing in."""

from typing import Literal

from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import BaseModel

from featherbench_db import units, workers
from featherbench_db.errors import StorageError
from featherbench_runner.system import launcher

from .. import VERSION
from ..jobs.kinds import all_queues
from .state import TOKEN_COOKIE, Anyone, Shared, Viewer, caller_with

_COOKIE_SECONDS = 90 * 86_400

router = APIRouter(tags=["operation"])


class Health(BaseModel):
    # degraded: no worker, or the database may not take writes; down: no database
    status: Literal["ok", "degraded", "down"]
    problem: str | None  # why it is not ok
    version: str
    database: bool
    workers: int


class Worker(BaseModel):
    id: str
    host: str
    queues: list[str]
    slots: int
    started_at: float
    seen_at: float


class Queue(BaseModel):
    name: str
    workers: int
    waiting: int
    running: int


class Workforce(BaseModel):
    workers: list[Worker]
    queues: list[Queue]


class SessionState(BaseModel):
    user: str | None
    needs_token: bool  # to write
    is_closed: bool  # reading needs one too
    uploads_refused: str | None  # why


class SignIn(BaseModel):
    token: str


@router.get("/health")
def get_health(service: Shared, response: Response) -> Health:
    """503 when the database does not answer."""
    try:
        with service.database.reading() as session:
            count = len(workers.live_workers(session))
    except StorageError:
        response.status_code = 503
        problem: str | None = "The database does not answer."
        return Health(status="down", problem=problem, version=VERSION, database=False, workers=0)
    problem = service.database.trouble() or (None if count else "No worker is running.")
    status: Literal["ok", "degraded"] = "degraded" if problem else "ok"
    return Health(status=status, problem=problem, version=VERSION, database=True, workers=count)


@router.get("/workers")
def get_workers(viewer: Viewer, service: Shared) -> Workforce:
    """The live workers and the queues."""
    with service.database.reading() as session:
        live = [
            Worker.model_validate(vars(row) | {"queues": row.queues.split(",")})
            for row in workers.live_workers(session)
        ]
        lengths = units.queue_lengths(session)
    queues = [
        Queue(
            name=name,
            workers=sum(name in worker.queues for worker in live),
            waiting=lengths[name, "waiting"] + lengths[name, "queued"],
            running=lengths[name, "running"],
        )
        for name in dict.fromkeys((*all_queues(), *(name for it in live for name in it.queues)))
    ]
    return Workforce(workers=live, queues=queues)


@router.get("/session")
def get_session(caller: Anyone, service: Shared) -> SessionState:
    """Whether this server needs a token, and whose token the caller has."""
    return SessionState(
        user=caller.name,
        needs_token=service.needs_tokens,
        is_closed=service.is_closed,
        uploads_refused=launcher.sandbox_problem(),
    )


@router.post("/session")
def sign_in(given: SignIn, request: Request, response: Response, service: Shared) -> SessionState:
    """Keeps the token in a cookie that scripts cannot read, for links and event streams."""
    secret = given.token.strip()
    if not (caller := caller_with(service, secret)):
        raise HTTPException(401, "This token is unknown or revoked.")
    secure = request.url.scheme == "https"
    response.set_cookie(
        TOKEN_COOKIE, secret, _COOKIE_SECONDS, httponly=True, samesite="strict", secure=secure
    )
    return get_session(caller, service)


@router.delete("/session", status_code=204)
def sign_out(response: Response) -> None:
    """Removes the cookie."""
    response.delete_cookie(TOKEN_COOKIE)
