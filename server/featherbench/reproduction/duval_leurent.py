"""Duval and Leurent: the choice of field, and the MACs on the Cortex-M0+ and the Cortex-M4."""

from collections.abc import Iterator

from featherbench_db.models import Json
from featherbench_db.published import PublishedFigure, published_figures, table
from featherbench_db.published.fields import published_fields
from featherbench_runner.catalogue import find_scheme
from featherbench_runner.core import find_core

from ..jobs.fields import FIELD_STUDY, plan_field_study
from .evidence import Evidence
from .row import Row, keyed_cycles

_SHORTER, _LONGEST = 896, 7168
_MODELLED = "The slides timed a board; ours is modelled at zero wait states."
_FIELD_COLUMNS = {
    "cycles_per_byte": ("cycles a byte", "cycles"),
    "table_cycles": ("cycles to build the table", "cycles"),
    "memory_bytes": ("memory", "bytes"),
}


def _fields(evidence: Evidence) -> Iterator[Row]:
    stored = [
        row
        for report in evidence.reports(FIELD_STUDY)
        for row in report["rows"]
        if not row["core_options"]
    ]
    ours = {(row["field"], row["variant"], row["target"]): row for row in stored}
    for name, (heading, unit) in _FIELD_COLUMNS.items():
        for field in published_fields():
            if not (found := ours.get((field.field, field.variant, field.target), {})):
                evidence.needs(
                    *(
                        u
                        for u in plan_field_study().units
                        if u.queue == field.target and not u.payload["core_options"]
                    )
                )
            if (published := getattr(field, name)) is not None:
                yield Row(
                    table=f"The choice of field: {heading}",
                    row=f"{field.field.replace('gf', 'GF')}, {field.variant}, "
                    f"{find_core(field.target).title}",
                    unit=unit,
                    published=published,
                    ours=found.get(name),
                    implementation="the field study",
                    accuracy=found.get("accuracy", ""),
                    remarks=list(
                        filter(None, [_MODELLED if unit == "cycles" else "", found.get("remark")])
                    ),
                )


def _ours(evidence: Evidence, figure: PublishedFigure, length: int) -> Json | None:
    """MAC611's variants have ours of the same name. Each rival has one tuned implementation."""
    implementation = figure.variant if figure.scheme == "mac611" else "fast"
    return evidence.figure(f"{figure.scheme}/{implementation}", figure.target, "mac", length)


def _name(figure: PublishedFigure) -> str:
    return f"{find_scheme(figure.scheme).title}, {figure.variant}"


def _macs(evidence: Evidence) -> Iterator[Row]:
    figures = [figure for figure in published_figures() if figure.paper == "duval-leurent"]
    for figure in figures:
        found = _ours(evidence, figure, figure.message_bytes or 0)
        yield Row(
            table=f"MACs on the {find_core(figure.target).title}: cycles without key set-up",
            row=f"{_name(figure)}, {figure.message_bytes:,} bytes",
            unit="cycles",
            published=figure.cycles,
            ours=keyed_cycles(found) if found else None,
            remarks=[*figure.remarks, _MODELLED],
        ).measured_by(found)

    # The published figures are in the table's order, and each of its rows has one at 56 bytes.
    for figure, line in zip(
        (f for f in figures if f.message_bytes == 56), table("duval-leurent-macs"), strict=True
    ):
        core = find_core(figure.target).title
        shorter, longest = (_ours(evidence, figure, length) for length in (_SHORTER, _LONGEST))
        yield Row(
            table=f"MACs on the {core}: cycles a byte",
            row=_name(figure),
            unit="cycles",
            published=float(line["cycles_per_byte"]),
            ours=(longest["cycles"] - shorter["cycles"]) / (_LONGEST - _SHORTER)
            if shorter and longest
            else None,
            remarks=[
                f"Ours is the slope from {_SHORTER} to {_LONGEST:,} bytes, a change of hash key "
                "included."
            ],
        ).measured_by(longest)
        yield Row(
            table=f"MACs on the {core}: flash",
            row=_name(figure),
            unit="bytes",
            published=figure.flash_bytes,
            ours=longest["flash_bytes"] if longest else None,
            remarks=["The MAC and its cipher together. Our rivals are tuned for speed, not size."],
        ).measured_by(longest)


def rows(evidence: Evidence) -> Iterator[Row]:
    yield from _fields(evidence)
    yield from _macs(evidence)
