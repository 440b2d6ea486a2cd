"""Prometheus metrics, and a log line for each request."""

import logging
import time

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_LATEST, Gauge, Histogram, generate_latest
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from featherbench_db import jobs

from .operation import get_workers
from .state import Shared, Viewer

_REQUESTS = Histogram(
    "featherbench_request_seconds", "Time to the start of a response", ["method", "route", "status"]
)
_WORKERS = Gauge("featherbench_workers", "Workers with a heartbeat")
_UNITS = Gauge("featherbench_units", "Units of work that are not finished", ["queue", "state"])
_JOBS = Gauge("featherbench_jobs", "Stored jobs", ["status"])
_METHODS = ("GET", "HEAD", "POST", "PATCH", "DELETE")
log = logging.getLogger(__name__)

router = APIRouter(tags=["operation"])


class TimeRequests:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start = time.monotonic()

        async def observe(message: Message) -> None:
            if message["type"] == "http.response.start":
                # Labels come from fixed sets, so that odd requests cannot grow the metrics.
                route = getattr(scope.get("route"), "path", "") or "other"
                method = scope["method"] if scope["method"] in _METHODS else "other"
                seconds = time.monotonic() - start
                _REQUESTS.labels(method, route, message["status"]).observe(seconds)
                facts = {"method": method, "path": scope["path"], "status": message["status"]}
                log.info("request", extra=facts | {"ms": round(1000 * seconds, 1)})
            await send(message)

        await self._app(scope, receive, observe)


@router.get("/metrics", response_class=Response)
def get_metrics(viewer: Viewer, service: Shared) -> Response:
    """For Prometheus: request times, queue lengths, jobs, workers and process memory."""
    workforce = get_workers(viewer, service)
    _WORKERS.set(len(workforce.workers))
    for queue in workforce.queues:
        _UNITS.labels(queue.name, "waiting").set(queue.waiting)
        _UNITS.labels(queue.name, "running").set(queue.running)
    with service.database.reading() as session:
        counts = jobs.count_by_status(session)
    for status in (*jobs.OPEN_JOB, "done", "failed", "cancelled"):
        _JOBS.labels(status).set(counts.get(status, 0))
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)
