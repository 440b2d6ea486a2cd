"""Uploads, their versions, and who may see them."""

import time
import uuid
from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, delete, func, or_, select, true, update
from sqlalchemy.orm import InstrumentedAttribute, Session

from .errors import Conflict
from .models import Json, Result, Upload

# The owner of what is done on the machine itself, who sees everything. A viewer of None is a
# visitor with no token.
LOCAL = "local"


def _may_see(viewer: str | None) -> ColumnElement[bool]:
    return true() if viewer == LOCAL else or_(Upload.published, Upload.owner == (viewer or ""))


def visible(upload_id: InstrumentedAttribute[Any], viewer: str | None) -> ColumnElement[bool]:
    """Holds for rows that belong to no upload, or to one that the viewer may see."""
    if viewer == LOCAL:
        return true()
    return or_(upload_id.is_(None), upload_id.in_(select(Upload.id).where(_may_see(viewer))))


def list_uploads(session: Session, viewer: str | None, name: str | None = None) -> Sequence[Upload]:
    """Newest first."""
    query = select(Upload).where(_may_see(viewer), true() if name is None else Upload.name == name)
    return session.scalars(query.order_by(Upload.created_at.desc(), Upload.version.desc())).all()


def find_upload(session: Session, upload_id: str, viewer: str | None) -> Upload | None:
    return session.scalar(select(Upload).where(Upload.id == upload_id, _may_see(viewer)))


def add_upload(
    session: Session,
    name: str,
    owner: str,
    digest: str,
    manifest: Json,
    archive: bytes,
    published: bool,
) -> Upload:
    """The next version under that name; or the latest, if it has the same content."""
    latest = next(iter(list_uploads(session, LOCAL, name)), None)
    if latest and owner not in (latest.owner, LOCAL):
        raise Conflict(f"The name {name!r} belongs to someone else's upload; choose another.")
    if latest and latest.digest == digest:
        return latest
    upload = Upload(
        id=uuid.uuid4().hex,
        name=name,
        version=latest.version + 1 if latest else 1,
        owner=latest.owner if latest else owner,
        published=published,
        digest=digest,
        manifest=manifest,
        archive=archive,
        created_at=time.time(),
    )
    session.add(upload)
    session.flush()
    return upload


def delete_upload(session: Session, upload: Upload) -> None:
    """Its results, reports and jobs go with it, and the version before takes its place."""
    session.execute(delete(Upload).where(Upload.id == upload.id))
    remaining = list_uploads(session, LOCAL, upload.name)
    if remaining and remaining[0].version < upload.version:
        of_latest = Result.upload_id == remaining[0].id
        newest = select(func.max(Result.id)).where(of_latest).group_by(Result.point_key)
        older = Result.upload_id.in_([each.id for each in remaining])
        session.execute(update(Result).where(older).values(is_current=Result.id.in_(newest)))
