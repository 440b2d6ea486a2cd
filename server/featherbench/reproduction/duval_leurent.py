"""Duval and Leurent: the choice of field, and the MACs on the Cortex-M0+ and the Cortex-M4."""

import itertools
import math
from collections.abc import Iterator
from functools import partial

from featherbench_db.models import Json
from featherbench_db.published import PublishedFigure, published_figures, table
from featherbench_db.published.fields import published_fields
from featherbench_runner.schemes.catalogue import find_scheme
from featherbench_runner.targets.core import find_core

from ..jobs.fields import FIELD_STUDY, current_rows, plan_field_study
from .evidence import Evidence
from .row import Row, keyed_cycles

_LENGTHS = (56, 896, 7168)
_MODELLED = "The slides timed a board; ours is modelled at zero wait states."
_FIELD_COLUMNS = {
    "cycles_per_byte": ("cycles a byte", "cycles"),
    "table_cycles": ("cycles to build the table", "cycles"),
    "memory_bytes": ("memory", "bytes"),
}


def _fields(evidence: Evidence) -> Iterator[Row]:
    stored = [row for row in current_rows(evidence.reports(FIELD_STUDY)) if not row["core_options"]]
    ours = {(row["field"], row["variant"], row["target"]): row for row in stored}
    fields = {(each.field, each.variant, each.target): each for each in published_fields()}
    unmeasured = {field.target for key, field in fields.items() if key not in ours}
    for work in plan_field_study().units:
        if work.queue in unmeasured and not work.payload["core_options"]:
            evidence.needs(work)
    for name, (heading, unit) in _FIELD_COLUMNS.items():
        for key, field in fields.items():
            found = ours.get(key, {})
            if (published := getattr(field, name)) is not None:
                yield Row(
                    table=f"The choice of field: {heading}",
                    source="The slide of that name",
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


def _line_rows(
    evidence: Evidence, cells: list[PublishedFigure], cycles_per_byte: float
) -> Iterator[Row]:
    """Of one line of a benchmark slide."""
    figure, published = cells[0], {cell.message_bytes: cell.cycles for cell in cells}
    name, core = f"{find_scheme(figure.scheme).title}, {figure.variant}", find_core(figure.target)
    found = {length: _ours(evidence, figure, length) for length in _LENGTHS}
    row = partial(Row, source="The benchmark slides", row=name, unit="cycles")
    on_cycles = [*figure.remarks_on("cycles"), _MODELLED]
    for length, ours in found.items():
        yield row(
            table=f"MACs on the {core.title}: cycles without key set-up",
            row=f"{name}, {length:,} bytes",
            published=published.get(length),
            ours=keyed_cycles(ours) if ours else None,
            remarks=on_cycles,
        ).measured_by(ours)
    _, shorter, longest = _LENGTHS
    first, last = found[shorter], found[longest]
    yield row(
        table=f"MACs on the {core.title}: cycles a byte",
        published=cycles_per_byte,
        ours=(last["cycles"] - first["cycles"]) / (longest - shorter) if first and last else None,
        remarks=[
            f"Ours is the slope from {shorter} to {longest:,} bytes, with a change of hash key.",
            *on_cycles,
        ],
    ).measured_by(last)
    yield row(
        table=f"MACs on the {core.title}: flash",
        unit="bytes",
        published=figure.flash_bytes,
        ours=last["flash_bytes"] if last else None,
        remarks=[
            "The MAC and its cipher together. Our rivals are tuned for speed, not size.",
            *figure.remarks_on("flash_bytes"),
        ],
    ).measured_by(last)


def _lead_of_mac611(evidence: Evidence, figures: list[PublishedFigure]) -> Iterator[Row]:
    """The slides' conclusion, between each MAC's fastest rows and between our tuned forms."""
    fastest: dict[tuple[str, int, str], PublishedFigure] = {}
    for figure in sorted(figures, key=lambda figure: -figure.cycles):
        fastest[figure.target, figure.message_bytes or 0, figure.scheme] = figure
    for (target, length, scheme), rival in sorted(fastest.items()):
        if scheme != "mac611" and length != _LENGTHS[1]:
            theirs, ours = (
                evidence.figure(f"{name}/fast", target, "mac", length)
                for name in (scheme, "mac611")
            )
            yield Row(
                table="How many times faster MAC611 is",
                source="The benchmark slides and the conclusion",
                row=f"Than {find_scheme(scheme).title}, {length:,} bytes, "
                f"{find_core(target).title}",
                unit="times",
                published=rival.cycles / fastest[target, length, "mac611"].cycles,
                ours=keyed_cycles(theirs) / keyed_cycles(ours) if theirs and ours else None,
                better=None,
                remarks=[
                    "Published is worked out from each MAC's fastest row. The slides' rivals are "
                    "mostly general code; ours are tuned like MAC611. Below 1, the rival is faster."
                ],
            ).measured_by(ours)


def _parameters() -> Iterator[Row]:
    scheme = find_scheme("mac611")
    assert scheme.mac
    blocks = scheme.mac.most_blocks or 1
    by_length = min(t.bits - t.blocks * math.log2(blocks) for t in scheme.mac.forgery if t.blocks)
    for what, unit, published, ours, remarks in (
        ("Blocks under one hash key", "blocks", 1024, blocks, []),
        ("Nonce", "bits", 64, 8 * scheme.sizes.nonce, []),
        ("Security, from 7 kB on", "bits", 61, round(by_length), [scheme.mac.caveat or ""]),
    ):
        yield Row(
            table="MAC611's parameters",
            source="The slides on the objective and on MAC611",
            row=what,
            unit=unit,
            published=published,
            ours=ours,
            better=None,
            remarks=remarks,
        )


def rows(evidence: Evidence) -> Iterator[Row]:
    figures = [figure for figure in published_figures() if figure.paper == "duval-leurent"]
    lines = itertools.groupby(figures, key=lambda cell: (cell.target, cell.scheme, cell.variant))
    for (_, cells), printed in zip(lines, table("duval-leurent-macs"), strict=True):
        yield from _line_rows(evidence, list(cells), float(printed["cycles_per_byte"]))
    yield from _lead_of_mac611(evidence, figures)
    yield from _fields(evidence)
    yield from _parameters()
