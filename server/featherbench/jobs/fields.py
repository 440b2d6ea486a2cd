"""The job that runs the field study: one unit and one report for each core."""

from collections.abc import Iterable
from dataclasses import asdict

from featherbench_db.jobs import NewJob, NewUnit
from featherbench_db.models import Json
from featherbench_db.products import Products
from featherbench_db.reports import NewReport
from featherbench_runner.studies.fields import CORES, FieldRow, rows_on, source_digests

from .context import UnitContext

FIELD_STUDY = "field-study"


def plan_field_study() -> NewJob:
    units = [
        NewUnit(
            FIELD_STUDY,
            " ".join(("Fields on", target, *options)),
            target,
            {"target": target, "core_options": list(options)},
        )
        for target, options in CORES
    ]
    return NewJob(FIELD_STUDY, "The field study", {}, units)


def field_products(rows: Iterable[FieldRow]) -> Products:
    """A report for each core among the rows, which replaces that core's last one."""
    by_core: dict[tuple[str, ...], list[Json]] = {}
    for row in rows:
        by_core.setdefault((row.target, *row.core_options), []).append(asdict(row))
    return Products(
        reports=[
            NewReport(FIELD_STUDY, " ".join(core), (), {"rows": found})
            for core, found in by_core.items()
        ]
    )


def current_rows(stored: Iterable[Json]) -> list[Json]:
    """Of the reports on today's code. A core with an outdated row counts as not measured."""
    return [
        row
        for report in stored
        if all(row["source_digest"] in source_digests(row["target"]) for row in report["rows"])
        for row in report["rows"]
    ]


def run_field_study(payload: Json, context: UnitContext) -> Products:
    options = tuple(payload["core_options"])
    return field_products(rows_on(payload["target"], options, context.report))
