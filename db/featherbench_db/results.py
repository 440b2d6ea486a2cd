"""Storing and finding figures, and the gaps where there is none."""

import functools
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Select, and_, case, delete, exists, func, or_, select, update
from sqlalchemy.orm import Session, aliased

from . import _released
from .database import is_set, key_of, storable, upsert
from .models import DEFAULT_MHZ, Gap, Json, Result
from .refutations import SUBJECT_FIELDS, first_refutations, is_refuted, withdraw_figures
from .uploads import LOCAL, find_upload, of_newest_version, versions_of, visible

# The key of a record under which its maker says what tells it from others: lists of values for
# its `point`, its `revision` and its `build`.
IDENTITY = "identity"
POINT_FIELDS = (*_released.POINT_FIELDS, "core", "mhz", "output_bytes")
# One body of source. A construction adds files of its own, and so has its own revisions.
SERIES_FIELDS = ("scheme", "implementation", "target", "profile")
FIGURE_FIELDS = (
    *("kind", "accuracy", "source_digest", "cycles", "setup_cycles", "flash_bytes", "ram_bytes"),
    *("startup_bytes", "buffer_bytes", "in_place", "checked_by"),
    *("stall_cycles", "cold_cycles", "microseconds"),
)

Filters = Mapping[str, Sequence[Any]]  # a row matches if each named field has one of its values


def _point_columns(record: Mapping[str, Any]) -> Json:
    return {name: record[name] for name in _released.POINT_FIELDS} | {
        "core_options": ",".join(record["core_options"]),
        "core": record.get("core") or record["target"],
        "mhz": record.get("mhz", DEFAULT_MHZ),
        "output_bytes": record.get("output_bytes", 0),
    }


def series_clock(columns: Any) -> ColumnElement[float]:
    """A chip has a series for each clock, since its wait states decide which tuned source runs."""
    return case((columns.core == columns.target, 0), else_=columns.mhz)


def _identity(record: Mapping[str, Any]) -> Json:
    return record.get(IDENTITY) or _released.identity_of(record, _point_columns(record))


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
    record = {**_released.figure_defaults(record, upload_id), **record}
    return {
        **_point(record),
        **{name: record[name] for name in FIGURE_FIELDS},
        "key": result_key(record, upload_id),
        "revision": revision_of(record, upload_id),
        "upload_id": upload_id,
        "guest": "",
        "is_current": True,
        "refuted": False,
        "created_at": time.time(),
        "details": {name: value for name, value in record.items() if name not in searched},
    }


def _beside(model: type[Result | Gap], row: Json, *names: str) -> ColumnElement[bool]:
    """Rows of the same upload and guest that share these fields. The function keeps SQLite off
    the index of uploads, under which all the catalogue's rows are one."""
    return and_(
        func.coalesce(model.upload_id, "") == (row["upload_id"] or ""),
        *(getattr(model, name) == row[name] for name in ("guest", *names)),
    )


def _retire_other_revisions(session: Session, row: Json) -> None:
    clock = 0 if row["core"] == row["target"] else row["mhz"]

    def is_outdated(model: type[Result | Gap]) -> ColumnElement[bool]:
        in_series = (_beside(model, row, *SERIES_FIELDS), series_clock(model) == clock)
        return and_(*in_series, model.revision != row["revision"])

    # This reads the whole series, so it is done once for all the points that a unit stores.
    names = (*SERIES_FIELDS, "revision", "guest")
    series = (session.get_transaction(), clock, *(row[name] for name in names))
    if session.in_transaction() and session.info.get("retired") == series:
        return
    outdated = update(Result).where(is_outdated(Result), is_set(Result.is_current))
    session.execute(outdated.values(is_current=False))
    session.execute(delete(Gap).where(is_outdated(Gap), ~Gap.refutes))
    session.info["retired"] = series


def _drop_gap(session: Session, row: Json) -> None:
    session.execute(delete(Gap).where(_beside(Gap, row, "point_key"), ~Gap.refutes))


def store_result(
    session: Session, record: Mapping[str, Any], upload_id: str | None = None, guest: str = ""
) -> int:
    """Storing the same identity again keeps one row and its id. A guest gets the owner's row, if
    there is one, and changes nothing of it."""
    row = result_row(record, upload_id)
    if guest:
        if owners := session.scalar(select(Result.id).where(Result.key == row["key"])):
            return owners
        row |= {"key": key_of(row["key"], guest), "guest": guest}
    if is_refuted(session, row):
        row |= {"is_current": False, "refuted": True}
    _retire_other_revisions(session, row)
    _drop_gap(session, row)
    session.execute(
        update(Result).where(_beside(Result, row, "point_key")).values(is_current=False)
    )
    upsert(session, Result, row, ["key"], keep=["created_at"])
    return session.scalars(select(Result.id).where(Result.key == row["key"])).one()


def store_gap(
    session: Session, record: Mapping[str, Any], upload_id: str | None = None, guest: str = ""
) -> None:
    """A figure of the same revision stands unless the gap refutes it: a low cycle limit, say, does
    not undo it. That an upload is wrong holds for everyone, whoever finds it."""
    row = _point(record) | {"revision": revision_of(record, upload_id), "upload_id": upload_id}
    refutes = bool(upload_id and record.get("refutes"))
    is_news = refutes and not is_refuted(session, row)
    row |= {"guest": "" if is_news else guest, "refutes": refutes}
    _retire_other_revisions(session, row)
    _drop_gap(session, row)
    if is_news:
        withdraw_figures(session, row)
    figure = exists().where(_beside(Result, row, "point_key"), is_set(Result.is_current))
    at_point = _beside(Gap, row, "point_key")
    if refutes:
        session.execute(delete(Gap).where(at_point))
    elif session.scalar(select(figure | exists().where(at_point))):
        return
    message = storable(record["message"])
    session.add(Gap(**row, reason=record["reason"], message=message, created_at=time.time()))


@functools.lru_cache(maxsize=256)  # making the clause takes longer than most queries that have it
def charted(viewer: str | None) -> ColumnElement[bool]:
    """Holds for the one figure at each point of each owner's code that the viewer's charts show."""
    owners = aliased(Result)
    at_point = (
        owners.point_key == Result.point_key,
        func.coalesce(owners.upload_id, "") == Result.upload_id,
    )
    has_owners = exists().where(*at_point, owners.guest == "", is_set(owners.is_current))
    return and_(
        Result.is_current,
        of_newest_version(Result, viewer),
        or_(Result.guest == "", ~has_owners.correlate(Result)),
    )


def _point_view(row: Result | Gap) -> Json:
    view = {name: getattr(row, name) for name in (*POINT_FIELDS, "upload_id", "created_at")}
    return view | {"core_options": split_options(row.core_options)}


def split_options(joined: str) -> list[str]:
    return joined.split(",") if joined else []


def result_view(row: Result) -> Json:
    """As it is stored. In `views_where`, `is_current` is as a viewer sees it."""
    figures = {name: getattr(row, name) for name in ("id", *FIGURE_FIELDS, "refuted", "is_current")}
    return _point_view(row) | figures | row.details


def views_where(
    session: Session, viewer: str | None, *conditions: ColumnElement[bool], limit: int | None = None
) -> list[Json]:
    """Oldest first."""
    query = select(Result, charted(viewer)).where(visible(Result, viewer), *conditions)
    return [
        result_view(row) | {"is_current": bool(is_charted)}
        for row, is_charted in session.execute(query.order_by(Result.id).limit(limit))
    ]


def history_of(session: Session, row: Result, viewer: str | None, limit: int) -> list[Json]:
    """The figures at its point, of every version of the same owner's code."""
    upload = find_upload(session, row.upload_id, viewer) if row.upload_id else None
    versions = versions_of(session, upload.owner, upload.name, viewer) if upload else ()
    is_same_code = func.coalesce(Result.upload_id, "").in_([it.id for it in versions] or [""])
    return views_where(
        session, viewer, Result.point_key == row.point_key, is_same_code, limit=limit
    )


def _filtered(model: type[Result | Gap], filters: Filters) -> list[ColumnElement[bool]]:
    known = [(name, values) for name, values in filters.items() if values and hasattr(model, name)]
    return [getattr(model, name).in_(values) for name, values in known]


def _matching(
    model: type[Result | Gap], filters: Filters, viewer: str | None
) -> list[ColumnElement[bool]]:
    return [visible(model, viewer), *_filtered(model, filters)]


def find_result(session: Session, result_id: int, viewer: str | None) -> Result | None:
    return session.scalar(select(Result).where(*_matching(Result, {"id": [result_id]}, viewer)))


def target_names(session: Session) -> Iterator[str]:
    """Of all results. Each is one step in an index, where DISTINCT would read every row."""
    name: str | None = ""
    while name := session.scalar(select(func.min(Result.target)).where(Result.target > name)):
        yield name


def newest_on(session: Session, target: str, viewer: str | None) -> Result | None:
    query = select(Result).where(*_matching(Result, {"target": [target]}, viewer))
    return session.scalar(query.order_by(Result.id.desc()).limit(1))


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
    """The view of each of `page_of_results`."""
    return views_where(session, viewer, *_filtered(Result, filters), Result.id > after, limit=limit)


def current_figures(
    session: Session, filters: Filters, viewer: str | None, limit: int
) -> list[Json]:
    """Without their details, which charts do not need."""
    names = ("id", *POINT_FIELDS, *FIGURE_FIELDS, "upload_id")
    query = select(*(getattr(Result, name) for name in names))
    query = query.where(charted(viewer), *_filtered(Result, filters))
    return as_dicts(session, query.limit(limit))


def find_gaps(
    session: Session, filters: Filters, viewer: str | None, limit: int, any_version: bool = False
) -> list[Json]:
    """A refutation holds at every operation, length and level, so no filter on these hides the
    first of each; and those come first, so that the limit does not either."""
    seen = (visible if any_version else of_newest_version)(Gap, viewer)
    subject = {name: filters.get(name, ()) for name in SUBJECT_FIELDS}
    refuting = select(Gap).where(seen, *_filtered(Gap, subject), Gap.id.in_(first_refutations()))
    matching = select(Gap).where(seen, *_filtered(Gap, filters))
    rows = {
        row.id: row for query in (refuting, matching) for row in session.scalars(query.limit(limit))
    }
    return [
        _point_view(row) | {"reason": row.reason, "message": row.message, "refutes": row.refutes}
        for row in list(rows.values())[:limit]
    ]


def has_any(session: Session) -> bool:
    """Whether a figure or a gap is stored."""
    return any(session.scalar(select(table.scheme).limit(1)) for table in (Result, Gap))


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
