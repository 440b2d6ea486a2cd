"""Carries everything from one database to another, as gzipped JSON lines.

The first line names the format and schema, each further one is `{"table", "row"}`, and the last
counts the rows, so that a file cut short is noticed. Rows are matched by what they are and not by
their numbers, so importing twice changes nothing.
"""

import base64
import gzip
import json
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import IO, Any

from sqlalchemy import Column, LargeBinary, Table, func, insert, select
from sqlalchemy.exc import DataError, IntegrityError
from sqlalchemy.orm import Session

from .errors import Conflict, StorageError
from .jobs import OPEN_UNIT
from .models import Base, Json, Result, Upload
from .results import SERIES_FIELDS
from .schema import known_revisions

FORMAT = "featherbench-export"
_LONGEST_LINE_BYTES = 512 << 20
# In an order in which each row comes after those that it refers to. Workers are not data.
_IDENTITIES: dict[str, tuple[str, ...]] = {
    "tokens": ("sha256",),
    "uploads": ("id",),
    "results": ("key",),
    "gaps": ("point_key",),
    "reports": ("key",),
    "jobs": ("id",),
    "units": ("id",),
    "job_results": ("job_id", "result_id"),
    "log_lines": ("job_id", "created_at", "text"),
    "artefacts": ("job_id", "name"),
}


class BadExport(StorageError):
    pass


def _is_binary(column: Column[Any]) -> bool:
    return isinstance(column.type, LargeBinary)


def export_all(session: Session, stream: IO[bytes]) -> Counter[str]:
    """From one snapshot, so it may run while workers write."""
    if session.get_bind().dialect.name != "sqlite":
        session.connection(execution_options={"isolation_level": "REPEATABLE READ"})
    counts: Counter[str] = Counter()
    with gzip.GzipFile("", "wb", 4, stream, mtime=0) as packed:

        def write(line: Json) -> None:
            packed.write(json.dumps(line).encode() + b"\n")

        write({"format": FORMAT, "schema": known_revisions()[-1]})
        for name in _IDENTITIES:
            table = Base.metadata.tables[name]
            binary = [column.name for column in table.columns if _is_binary(column)]
            query = select(table).order_by(*table.primary_key)
            for row in session.execute(
                query, execution_options={"yield_per": 1 if binary else 500}
            ).mappings():
                encoded = {key: base64.b64encode(row[key]).decode() for key in binary}
                write({"table": name, "row": {**row, **encoded}})
                counts[name] += 1
        write({"rows": counts.total()})
    return counts


def _rows(stream: IO[bytes]) -> Iterator[tuple[Table, Json]]:
    number = 1
    try:
        with gzip.GzipFile(fileobj=stream) as packed:
            lines = (
                json.loads(line) for line in iter(lambda: packed.readline(_LONGEST_LINE_BYTES), b"")
            )
            head: Json = next(lines, {})
            if head.get("format") != FORMAT:
                raise BadExport("it is not a file that `featherbench export` wrote")
            if head["schema"] not in known_revisions():
                raise BadExport(f"it has schema {head['schema']}, from a newer Featherbench")
            for line in lines:
                number += 1
                if "rows" in line:
                    if line["rows"] != number - 2 or next(lines, None) is not None:
                        raise BadExport(f"it should hold {line['rows']:,} rows")
                    return
                if line["table"] not in _IDENTITIES:
                    raise ValueError(f"there is no table {line['table']!r}")
                table = Base.metadata.tables[line["table"]]
                yield table, {c.name: _decoded(c, line["row"][c.name]) for c in table.columns}
    except gzip.BadGzipFile as error:
        raise BadExport(f"it is damaged, or not from `featherbench export` ({error})") from error
    except (EOFError, zlib.error, ValueError, KeyError, TypeError, AttributeError) as error:
        raise BadExport(f"it is damaged near line {number:,} ({error!r})") from error
    raise BadExport(f"it is cut short after line {number:,}")


def _decoded(column: Column[Any], value: Any) -> Any:
    if _is_binary(column):
        return base64.b64decode(value, validate=True)
    expected = {"TEXT": str, "JSON": dict, "DOUBLE": int | float}.get(str(column.type), int)
    if not (isinstance(value, expected) or (value is None and column.nullable)):
        raise ValueError(f"{column.name} cannot be {value!r:.40}")
    return value


def import_all(session: Session, stream: IO[bytes]) -> Counter[str]:
    """Counts the rows that were new. What is here already stays as it is."""
    added: Counter[str] = Counter()
    result_ids: dict[int, int] = {}
    # Links to results keep working where the database had none of its own.
    keeps_ids = session.scalar(select(Result.id).limit(1)) is None
    for table, row in _rows(stream):
        old_id = row.get("id")
        if isinstance(old_id, int) and not (keeps_ids and table.name == "results"):
            del row["id"]
        if table.name == "job_results":
            row["result_id"] = result_ids.get(row["result_id"])
        same = (table.c[name] == row[name] for name in _IDENTITIES[table.name])
        key = session.execute(select(*table.primary_key).where(*same)).first()
        if key is None and _adapt(session, table.name, row, keeps_ids):
            try:
                key = session.execute(insert(table).returning(*table.primary_key), row).one()
            except (IntegrityError, DataError, OverflowError) as error:
                raise BadExport(f"a row of {table.name} does not fit the others") from error
            added[table.name] += 1
        if table.name == "results" and key and isinstance(old_id, int):
            result_ids[old_id] = key[0]
    if keeps_ids and result_ids and session.get_bind().dialect.name != "sqlite":
        sequence = func.pg_get_serial_sequence("results", "id")
        session.execute(select(func.setval(sequence, max(result_ids.values()))))
    return added


def _adapt(session: Session, table: str, row: Json, was_empty: bool) -> bool:
    """Fits a new row in among those that are here; False if it has no place."""
    if table == "uploads":
        same = select(Upload.id).where(Upload.name == row["name"], Upload.version == row["version"])
        if session.scalar(same):
            raise Conflict(
                f"Both databases have a version {row['version']} of the upload {row['name']!r}: "
                "delete one of them."
            )
    elif table == "units" and row["status"] in OPEN_UNIT:
        row.update(status="waiting", worker=None, attempts=0)
    elif table in ("results", "gaps") and not was_empty:
        # This database's current figures stay current, and two revisions never share a chart.
        series = (getattr(Result, name) == row[name] for name in SERIES_FIELDS)
        rivals = (Result.revision != row["revision"]) | (Result.point_key == row["point_key"])
        if session.scalar(select(Result.id).where(*series, Result.is_current, rivals).limit(1)):
            row["is_current"] = False
            return table == "results"
    return True
