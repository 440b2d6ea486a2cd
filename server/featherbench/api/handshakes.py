"""Stored handshakes, their captures and recordings, and the job that runs one."""

import json
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response
from pydantic import BaseModel, TypeAdapter
from sqlalchemy import Text, cast, select
from sqlalchemy.orm import Session

from featherbench_db.models import Json, Report
from featherbench_db.published.handshakes import (
    TOTAL_COLUMNS,
    PublishedHandshake,
    published_handshakes,
)
from featherbench_db.refutations import is_refuted
from featherbench_db.uploads import of_newest_version, visible
from featherbench_runner.handshake.captures import recording
from featherbench_runner.handshake.exchange import AFTER_TIMEOUT
from featherbench_runner.handshake.links import LINKS
from featherbench_runner.handshake.protocol import Protocol
from featherbench_runner.handshake.registry import PROTOCOLS
from featherbench_runner.handshake.result import Handshake, Role, Span
from featherbench_runner.handshake.shares import shares_of
from featherbench_runner.planning.handshakes import HandshakeRequest
from featherbench_runner.radio import PAPER
from featherbench_runner.radio.recorder import sigmf_archive
from featherbench_runner.radio.waveform import RATES
from featherbench_runner.targets.core import microcontrollers

from ..jobs.handshaking import plan_handshake
from ..products import HANDSHAKE, REFERENCE_DIGITS
from .jobs import submit
from .schemas import Accepted
from .state import Shared, Viewer, Writer

_MOST_LISTED = 300
_KEY_OPTIONS = ("--ssid", "--passphrase", "--psk")
_ATTACHMENT = {"Content-Disposition": "attachment"}

router = APIRouter(tags=["handshakes"])


class ProtocolOnOffer(BaseModel):
    name: str
    title: str
    roles: dict[Role, str]
    takes: list[str]
    leading_scheme: str  # whose implementations it has, if it takes no scheme
    slow_on: list[str]  # the cores on which it takes minutes, and is run only when asked for


class LinkOnOffer(BaseModel):
    phy: str
    rates: list[str]


@dataclass(frozen=True, kw_only=True)
class StoredHandshake(Handshake):
    id: int
    reference: str  # names these very figures; of release 0.1's results, the id
    upload_id: str | None
    wrong_key: bool
    keys: dict[str, str]  # the ssid, passphrase and psk, where one was given


class Handshakes(BaseModel):
    protocols: list[ProtocolOnOffer]
    links: list[LinkOnOffer]
    handshakes: list[StoredHandshake]  # newest first
    published: list[PublishedHandshake]


_STORED = TypeAdapter(StoredHandshake)
_TIMELINE = TypeAdapter(list[Span])


def _on_offer(protocol: type[Protocol]) -> ProtocolOnOffer:
    return ProtocolOnOffer(
        name=protocol.name,
        title=protocol.title,
        roles=protocol.roles,
        takes=list(protocol.takes),
        leading_scheme=protocol.leading_scheme,
        slow_on=[core.name for core in microcontrollers() if protocol.is_slow_on(core)],
    )


def _keys_in(command: str) -> dict[str, object]:
    """Only the command has kept them."""
    words, keys, wrong_key = iter(shlex.split(command)), {}, False
    for word in words:
        wrong_key |= word == "--wrong-key"
        if word in _KEY_OPTIONS:
            keys[word.removeprefix("--")] = next(words, "")
    return {"keys": keys, "wrong_key": wrong_key}


def _reworded(span: Json) -> Json:
    """The label that earlier releases stored read as the length of the time-out."""
    return span | {"label": AFTER_TIMEOUT} if span["label"] == "Time-out" else span


def _view(row: Report) -> StoredHandshake:
    run = row.content["handshake"] | {"id": row.id, "upload_id": row.upload_id}
    run["reference"] = row.content.get("reference", str(row.id))
    run["timeline"] = list(map(_reworded, run["timeline"]))
    if "shares" not in run:  # stored by release 0.1
        run["shares"] = shares_of(_TIMELINE.validate_python(run["timeline"]), run["total_ms"])
    return _STORED.validate_python(run | _keys_in(run.get("command", "")))


def _named(session: Session, name: str, viewer: str | None) -> Sequence[Report]:
    """By its reference or its id, however old it is."""
    query = select(Report).where(Report.kind == HANDSHAKE, visible(Report, viewer))
    if len(name) == REFERENCE_DIGITS:
        # As text: PostgreSQL refuses to look into JSON if one string of it holds a NUL.
        rows = session.scalars(query.where(cast(Report.content, Text).contains(name)))
        return [row for row in rows if row.content.get("reference") == name][:1]
    if name.isdecimal() and 0 < int(name) < 2**31:
        return session.scalars(query.where(Report.id == int(name))).all()
    return []


def _newest(session: Session, target: str | None, viewer: str | None, most: int) -> list[Report]:
    """With a target, those that have an end on it, however many others are newer."""
    query = select(Report).where(Report.kind == HANDSHAKE, of_newest_version(Report, viewer))
    query = query.order_by(Report.created_at.desc())
    if target is None:
        return list(session.scalars(query.limit(most)))
    mentions = cast(Report.content, Text).contains(json.dumps(target), autoescape=True)
    with session.scalars(query.where(mentions).execution_options(yield_per=_MOST_LISTED)) as rows:
        return list(islice((row for row in rows if target in _targets_of(row)), most))


def _targets_of(row: Report) -> list[str]:
    return [end["target"] for end in row.content["handshake"]["ends"]]


def _is_refuted(session: Session, run: StoredHandshake) -> bool:
    code = {"upload_id": run.upload_id, "scheme": run.scheme}
    return any(
        is_refuted(session, code | {"implementation": end.implementation, "target": end.target})
        for end in run.ends
    )


def stored_handshakes(
    session: Session,
    viewer: str | None,
    only: str | None = None,
    target: str | None = None,
    most: int = _MOST_LISTED,
) -> Handshakes:
    """They are ranked as figures are, so none is of refuted code, nor of a replaced version unless
    it is asked for by name."""
    rows = _newest(session, target, viewer, most) if only is None else _named(session, only, viewer)
    return Handshakes(
        protocols=list(map(_on_offer, PROTOCOLS)),
        links=[LinkOnOffer(phy=phy, rates=list(RATES.get(phy, [PAPER.rate]))) for phy in LINKS],
        handshakes=[run for run in map(_view, rows) if not _is_refuted(session, run)],
        published=[each for column in TOTAL_COLUMNS for each in published_handshakes(column)],
    )


def _found(session: Session, handshake_id: int, viewer: str | None) -> Report:
    for row in _named(session, str(handshake_id), viewer):
        return row
    raise HTTPException(404, "There is no such handshake.")


def stored_capture(session: Session, handshake_id: int, viewer: str | None) -> bytes:
    return bytes.fromhex(_found(session, handshake_id, viewer).content["pcap_hex"])


@router.get("/handshakes")
def list_handshakes(
    viewer: Viewer,
    service: Shared,
    only: Annotated[
        str | None, Query(pattern="^[0-9a-f]{1,16}$", description="A reference or an id.")
    ] = None,
    target: Annotated[str | None, Query(description="Of either end.")] = None,
) -> Handshakes:
    """The newest 300, or those with an end on `target`. `only` takes an id or a `reference`."""
    with service.database.reading() as session:
        return stored_handshakes(session, viewer, only, target)


@router.post("/handshakes/jobs", status_code=202)
def create_handshake_job(request: HandshakeRequest, author: Writer, service: Shared) -> Accepted:
    """Queues a handshake, with the choices of the `handshake` command."""
    with service.database.reading() as session:
        job = plan_handshake(session, request, author.name)
    return submit(job, author, service)


@router.get("/handshakes/{handshake_id}/capture.pcap", response_class=Response)
def get_handshake_capture(handshake_id: int, viewer: Viewer, service: Shared) -> Response:
    """Its messages, for Wireshark."""
    with service.database.reading() as session:
        content = stored_capture(session, handshake_id, viewer)
    return Response(content, media_type="application/vnd.tcpdump.pcap", headers=_ATTACHMENT)


@router.get("/handshakes/{handshake_id}/recording.sigmf", response_class=Response)
def get_handshake_recording(handshake_id: int, viewer: Viewer, service: Shared) -> Response:
    """Its bursts, as a SigMF archive."""
    with service.database.reading() as session:
        stored = _view(_found(session, handshake_id, viewer))
    content = sigmf_archive("recording", recording(stored))
    return Response(content, media_type="application/x-tar", headers=_ATTACHMENT)
