"""The web application: the routes under /api, the manual, and the dashboard at the root."""

import json
from collections.abc import Callable

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import PlainTextResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from featherbench_db.errors import Conflict, DatabaseFull, QuotaExceeded, StorageError
from featherbench_runner.system import arrivals
from featherbench_runner.system.errors import FeatherbenchError, PastLimit, ToolMissing
from featherbench_runner.system.paths import asset

from .. import VERSION
from ..manual import manual_folder, section_for
from . import (
    activity,
    catalogue,
    chips,
    drafts,
    fields,
    fill,
    handshakes,
    hardware,
    jobs,
    leaks,
    metrics,
    operation,
    own_chips,
    papers,
    radio,
    results,
    uploads,
)
from .guards import Guards
from .schemas import Problem
from .state import Service

_ROUTERS = (
    catalogue.router,
    chips.router,
    own_chips.router,
    results.router,
    leaks.router,
    jobs.router,
    uploads.router,
    drafts.router,
    fields.router,
    fill.router,
    handshakes.router,
    hardware.router,
    papers.router,
    radio.router,
    operation.router,
    activity.router,
    metrics.router,
)
_STATUS_OF_ERROR = {
    FeatherbenchError: 422,
    PastLimit: 413,
    ToolMissing: 503,
    Conflict: 409,
    QuotaExceeded: 429,
    DatabaseFull: 507,
    StorageError: 503,
    OSError: 507,
}
_SHOWN_PROBLEMS = 3


def _problem(status: int, detail: str) -> Response:
    return Response(json.dumps({"detail": detail}), status, media_type="application/json")


def _answer_with(status: int) -> Callable[[Request, Exception], Response]:
    def answer(request: Request, error: Exception) -> Response:
        response = _problem(status, str(error))
        if section := section_for(error):
            response.headers["Link"] = f'</manual/{section}>; rel="help"'
        return response

    return answer


def _manual() -> ASGIApp:
    """The set-up may build it only after the server has started."""
    pages = StaticFiles(html=True)
    pages.all_directories = [manual_folder()]
    awaited = PlainTextResponse("The manual is not built yet. The set-up builds it.", 503)

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        await (pages if manual_folder().is_dir() else awaited)(scope, receive, send)

    return answer


def _invalid_request(request: Request, error: Exception) -> Response:
    """One sentence, like every other refusal."""
    assert isinstance(error, RequestValidationError)
    problems = [
        f"{'.'.join(map(str, problem['loc'][1:])) or problem['loc'][0]}: {problem['msg']}"
        for problem in error.errors()[:_SHOWN_PROBLEMS]
    ]
    return _problem(422, "; ".join(problems))


def describe_api() -> FastAPI:
    """Routes alone: enough for the OpenAPI document."""
    app = FastAPI(
        title="Featherbench",
        version=VERSION,
        openapi_url="/api/openapi.json",
        docs_url=None,  # those pages load scripts from another host
        redoc_url=None,
        responses={"4XX": {"model": Problem, "description": "A refusal, with its cause"}},
        generate_unique_id_function=lambda route: route.name,
    )
    for router in _ROUTERS:
        app.include_router(router, prefix="/api")
    return app


def create_app(service: Service) -> FastAPI:
    app = describe_api()
    app.state.service = service
    for kind, status in _STATUS_OF_ERROR.items():
        app.add_exception_handler(kind, _answer_with(status))
    app.add_exception_handler(RequestValidationError, _invalid_request)
    app.add_middleware(GZipMiddleware, compresslevel=3)
    app.add_middleware(Guards, service=service)
    app.add_middleware(metrics.TimeRequests)

    app.add_route("/manual", lambda request: RedirectResponse("manual/"))
    app.mount("/manual", _manual())
    # Until the whole site is built, the set-up keeps one that lacks some WebAssembly.
    early = [arrivals.notes_folder() / "site"] if arrivals.of_set_up() else []
    if early or asset("web/dist").is_dir():
        site = StaticFiles(html=True)
        site.all_directories = [*early, asset("web/dist")]
        app.mount("/", site)
    else:
        hint = "The dashboard is not built: run `npm run setup`. The API is under /api."
        app.add_route("/", lambda request: PlainTextResponse(hint, 503))
    return app
