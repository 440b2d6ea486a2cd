"""Storing and finding figures, and the gaps where there is none."""

import time
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Select, and_, delete, exists, select, update
from sqlalchemy.orm import Session

from . import _released
from .database import key_of, upsert
from .models import Gap, Json, Result
from .uploads import LOCAL, visible

# The key of a record under which its maker says what tells it from others: lists of values for
# its `point`, its `revision` and its `build`.
IDENTITY = "identity"
POINT_FIELDS = (
    *("scheme", "implementation", "target", "operation", "message_bytes", "ad_bytes"),
    *("opt", "compiler", "core_options", "profile"),
)
# One body of source. A key profile adds files of its own, and so has its own revisions.
SERIES_FIELDS = ("scheme", "implementation", "target", "profile")
FIGURE_FIELDS = (
    *("kind", "accuracy", "source_digest", "cycles", "setup_cycles", "flash_bytes", "ram_bytes"),
    *("startup_bytes", "buffer_bytes", "in_place"),
)

Filters = Mapping[str, Sequence[Any]]  # a row matches if each named field has one of its values


def _point_columns(record: Mapping[str, Any]) -> Json:
    point = {name: record[name] for name in POINT_FIELDS}
    return point | {"core_options": ",".join(record["core_options"])}


def _identity(record: Mapping[str, Any]) -> Json:
    return record.get(IDENTITY) or _released.identity_of(record, _point_columns(record).values())


def _point(record: Mapping[str, Any]) -> Json:
    return _point_columns(record) | {"point_key": key_of(*_identity(record)["point"])}


def revision_of(record: Mapping[str, Any], upload_id: str | None) -> str:
    return key_of(*_identity(record)["revision"], upload_id)


def result_key(record: Mapping[str, Any], upload_id: str | None = None) -> str:
    """`record` needs only its point and its identity."""
    revision = revision_of(record, upload_id)
    return key_of(_point(record)["point_key"], revision, *_identity(record)["build"])


def result_row(record: Mapping[str, Any], upload_id: str | None = None) -> Json:
    searched = (*POINT_FIELDS, *FIGURE_FIELDS, IDENTITY)
    return {
        **_point(record),
        **{name: record[name] for name in FIGURE_FIELDS},
        "key": result_key(record, upload_id),
        "revision": revision_of(record, upload_id),
        "upload_id": upload_id,
        "is_current": True,
        "created_at": time.time(),
        "details": {name: value for name, value in record.items() if name not in searched},
    }


def _retire_other_revisions(session: Session, row: Json) -> None:
    def is_outdated(model: type[Result | Gap]) -> ColumnElement[bool]:
        series = (getattr(model, name) == row[name] for name in SERIES_FIELDS)
        return and_(*series, model.revision != row["revision"])

    session.execute(
        update(Result).where(is_outdated(Result), Result.is_current).values(is_current=False)
    )
    session.execute(delete(Gap).where(is_outdated(Gap) | (Gap.point_key == row["point_key"])))


def store_result(session: Session, record: Mapping[str, Any], upload_id: str | None = None) -> int:
    """Storing the same identity again keeps one row and its id."""
    row = result_row(record, upload_id)
    _retire_other_revisions(session, row)
    session.execute(
        update(Result).where(Result.point_key == row["point_key"]).values(is_current=False)
    )
    upsert(session, Result, row, ["key"], keep=["created_at"])
    return session.scalars(select(Result.id).where(Result.key == row["key"])).one()


def store_gap(session: Session, record: Mapping[str, Any], upload_id: str | None = None) -> None:
    """A figure of the same revision stands: a low cycle limit, say, does not undo it."""
    row = _point(record) | {"revision": revision_of(record, upload_id), "upload_id": upload_id}
    _retire_other_revisions(session, row)
    if not session.scalar(
        select(exists().where(Result.point_key == row["point_key"], Result.is_current))
    ):
        session.add(
            Gap(**row, reason=record["reason"], message=record["message"], created_at=time.time())
        )


def _point_view(row: Result | Gap) -> Json:
    view = {name: getattr(row, name) for name in (*POINT_FIELDS, "upload_id", "created_at")}
    return view | {"core_options": split_options(row.core_options)}


def split_options(joined: str) -> list[str]:
    return joined.split(",") if joined else []


def result_view(row: Result) -> Json:
    figures = {name: getattr(row, name) for name in ("id", *FIGURE_FIELDS, "is_current")}
    return _point_view(row) | figures | row.details


def _matching(
    model: type[Result | Gap], filters: Filters, viewer: str | None
) -> list[ColumnElement[bool]]:
    known = [(name, values) for name, values in filters.items() if values and hasattr(model, name)]
    return [
        visible(model.upload_id, viewer),
        *(getattr(model, name).in_(values) for name, values in known),
    ]


def find_result(session: Session, result_id: int, viewer: str | None) -> Result | None:
    return session.scalar(select(Result).where(*_matching(Result, {"id": [result_id]}, viewer)))


def page_of_results(
    session: Session, filters: Filters, viewer: str | None, after: int, limit: int
) -> Sequence[Result]:
    query = select(Result).where(*_matching(Result, filters, viewer), Result.id > after)
    return session.scalars(query.order_by(Result.id).limit(limit)).all()


def as_dicts(session: Session, query: Select[Any]) -> list[Json]:
    found = session.execute(query)
    names = tuple(found.keys())
    rows = [dict(zip(names, row, strict=True)) for row in found.all()]
    for row in rows:
        row["core_options"] = split_options(row["core_options"])
    return rows


def page_of_views(
    session: Session, filters: Filters, viewer: str | None, after: int, limit: int
) -> list[Json]:
    """`result_view` of each of `page_of_results`."""
    return [result_view(row) for row in page_of_results(session, filters, viewer, after, limit)]


def current_figures(
    session: Session, filters: Filters, viewer: str | None, limit: int
) -> list[Json]:
    """Without their details, which charts do not need."""
    names = ("id", *POINT_FIELDS, *FIGURE_FIELDS, "upload_id")
    query = select(*(getattr(Result, name) for name in names))
    query = query.where(*_matching(Result, {**filters, "is_current": [True]}, viewer))
    return as_dicts(session, query.limit(limit))


def find_gaps(session: Session, filters: Filters, viewer: str | None, limit: int) -> list[Json]:
    rows = session.scalars(select(Gap).where(*_matching(Gap, filters, viewer)).limit(limit))
    return [_point_view(row) | {"reason": row.reason, "message": row.message} for row in rows]


def has_series(session: Session, scheme: str, implementation: str, target: str) -> bool:
    """Whether any source version of it has a figure or a gap."""
    wanted = {"scheme": [scheme], "implementation": [implementation], "target": [target]}
    figures, gaps = (exists().where(*_matching(model, wanted, LOCAL)) for model in (Result, Gap))
    return bool(session.scalar(select(figures | gaps)))


def is_settled(session: Session, record: Mapping[str, Any]) -> bool:
    """Whether this very source has a current figure, or a known gap, at the record's point."""
    has_figure = exists().where(Result.key == result_key(record), Result.is_current)
    point_key, revision = _point(record)["point_key"], revision_of(record, None)
    has_gap = exists().where(Gap.point_key == point_key, Gap.revision == revision)
    return bool(session.scalar(select(has_figure | has_gap)))
