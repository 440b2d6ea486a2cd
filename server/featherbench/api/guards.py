"""Checks on every request, and headers on every response."""

import ipaddress
import json
from collections.abc import MutableMapping
from typing import Any
from urllib.parse import unquote, urlsplit

from fastapi import HTTPException
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Receive, Scope, Send

from featherbench_runner.submissions.archive import MAX_PACKED_BYTES
from featherbench_runner.system import launcher

from .state import Service

MAX_JSON_BYTES = 1 << 20
MAX_DRAFT_BYTES = 4 << 20
_FORM_OVERHEAD_BYTES = 8 << 20
_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
_SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; "
        "img-src 'self' data: blob:; font-src 'self'; connect-src 'self'; worker-src 'self'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
# The manual's theme has inline styles, but its scripts are files too.
_MANUAL_HEADERS = _SECURITY_HEADERS | {
    "Content-Security-Policy": _SECURITY_HEADERS["Content-Security-Policy"].replace(
        "style-src 'self'", "style-src 'self' 'unsafe-inline'"
    )
}

Message = MutableMapping[str, Any]


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _body_limit(path: str) -> tuple[int, str]:
    if path == "/api/uploads":
        refusal = f"The upload is past the limit of {MAX_PACKED_BYTES >> 20} MiB packed."
        return MAX_PACKED_BYTES + _FORM_OVERHEAD_BYTES, refusal
    if path.startswith("/api/drafts/"):
        return MAX_DRAFT_BYTES, f"The draft is past the limit of {MAX_DRAFT_BYTES >> 20} MiB."
    return MAX_JSON_BYTES, f"The request is past the limit of {MAX_JSON_BYTES >> 20} MiB."


def _refusal(scope: Scope, service: Service) -> tuple[int, str] | None:
    headers = Headers(scope=scope)
    host, origin = headers.get("host", ""), headers.get("origin")
    try:
        host_name, origin_host = urlsplit(f"//{host}").hostname or "", urlsplit(origin or "").netloc
    except ValueError:
        return 400, "The Host or Origin header is malformed."
    # With no login, a name that merely resolves to this machine may be another site's.
    if not service.needs_tokens and not is_loopback(host_name):
        return 403, "This server answers only to localhost; see `featherbench serve --host`."
    if scope["method"] not in _SAFE_METHODS and origin is not None and origin_host != host:
        return 403, "Another site may not send requests here: Origin does not match Host."
    if "\0" in scope["path"] or "\0" in unquote(scope["query_string"].decode("latin-1")):
        return 400, "The address holds a NUL character."
    limit, too_large = _body_limit(scope["path"])
    length = headers.get("content-length", "")
    return (413, too_large) if length.isdecimal() and int(length[:20]) > limit else None


class Guards:
    def __init__(self, app: ASGIApp, service: Service) -> None:
        self._app, self._service = app, service

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        room, too_large = _body_limit(scope["path"])
        added = _MANUAL_HEADERS if scope["path"].startswith("/manual/") else _SECURITY_HEADERS

        async def receive_within_limit() -> Message:
            nonlocal room
            message = await receive()
            if (room := room - len(message.get("body", b""))) < 0:
                raise HTTPException(413, too_large)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(added)
            await send(message)

        if refusal := _refusal(scope, self._service):
            status, detail = refusal
            headers = [(b"content-type", b"application/json")]
            await send_with_headers(
                {"type": "http.response.start", "status": status, "headers": headers}
            )
            await send(
                {"type": "http.response.body", "body": json.dumps({"detail": detail}).encode()}
            )
        else:
            with launcher.before_waiting(launcher.refuse_to_wait):
                await self._app(scope, receive_within_limit, send_with_headers)
