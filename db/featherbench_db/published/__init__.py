"""The figures of the four papers, with the remarks that belong beside them."""

import csv
import functools
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

_FOLDER = Path(__file__).parent
TARGET_OF_PART = {
    "atmega128": "atmega128",
    "msp430f2013": "msp430",
    "msp430f2370": "msp430",
    "lm3s9d96": "cortex-m3",
}
_PART_OF_CORE = {"cortex-m0plus": "kl46z", "cortex-m4": "k64f"}
# The slides ran these over Noekeon; the plain names are the AES forms.
_OVER_NOEKEON = ("poly1305", "gmac", "cbc-mac")


@dataclass(frozen=True)
class Paper:
    id: str
    authors: str
    title: str


@dataclass(frozen=True)
class PublishedFigure:
    paper: str
    source: str  # "paper", "slides" or "NIST"
    scheme: str
    variant: str
    target: str
    part: str
    operation: str
    message_bytes: int | None  # None where the operation has no length to choose
    ad_bytes: int
    cycles: int
    flash_bytes: int | None
    ram_bytes: int | None
    includes_setup: bool
    remarks: list[str] = field(default_factory=list)
    accuracy: Literal["published"] = "published"
    # Of a board's figure, whose scheme may not be among the built-in ones.
    title: str | None = None
    kind: str | None = None
    mhz: float | None = None

    def remarks_on(self, column: str) -> list[str]:
        return remarks_on(vars(self), column)


@dataclass(frozen=True)
class PublishedDesign:
    """A row of Aziz and Ikram's comparison. Slices of different chips are not the same unit."""

    design: str
    device: str
    slices: int
    block_rams: int | None
    mhz: float | None
    mbps: float | None
    mbps_per_slice: float | None
    remarks: list[str]


@functools.cache
def _notes() -> dict[str, Any]:
    return tomllib.loads((_FOLDER / "remarks.toml").read_text(encoding="utf-8"))


def papers() -> list[Paper]:
    return [Paper(name, **table) for name, table in _notes()["papers"].items()]


def table(name: str) -> list[dict[str, str]]:
    with (_FOLDER / f"{name}.csv").open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def remarks_on(row: Mapping[str, object], column: str | None = None) -> list[str]:
    """Those whose conditions all hold for the row; with `column`, only those that concern it."""
    return [
        remark["text"]
        for remark in _notes()["remarks"]
        if all(row.get(name) in values for name, values in remark["when"].items())
        and column in (None, *remark.get("columns", [column]))
    ]


def _cycle_rows() -> Iterator[PublishedFigure]:
    for row in table("yi-gong-mandal-cycles"):
        # The table lists what a MIC covers as associated data, which is how it is absorbed.
        is_mic = row["operation"] == "mic"
        length = row["ad_bytes"] if is_mic else row["message_bytes"]
        yield PublishedFigure(
            paper="yi-gong-mandal",
            source=row["source"],
            scheme="ace-hash" if row["operation"] == "hash" else row["scheme"],
            variant="assembly",
            target=TARGET_OF_PART[row["target"]],
            part=row["target"],
            operation=row["operation"],
            message_bytes=int(length) if length else None,
            ad_bytes=0 if is_mic else int(row["ad_bytes"] or 0),
            cycles=int(row["cycles"]),
            flash_bytes=int(row["flash_bytes"]),
            ram_bytes=int(row["ram_bytes"]),
            includes_setup=True,
        )


def _mac_rows() -> Iterator[PublishedFigure]:
    for row in table("duval-leurent-macs"):
        for length in (length for length in (56, 896, 7168) if row[f"cycles_{length}"]):
            yield PublishedFigure(
                paper="duval-leurent",
                source="slides",
                scheme=row["scheme"] + ("-noekeon" if row["scheme"] in _OVER_NOEKEON else ""),
                variant=row["variant"],
                target=row["core"],
                part=_PART_OF_CORE[row["core"]],
                operation="mac",
                message_bytes=length,
                ad_bytes=0,
                cycles=int(row[f"cycles_{length}"]),
                flash_bytes=int(row["total_code_bytes"]),
                ram_bytes=None,
                includes_setup=False,
            )


@functools.cache
def published_figures() -> list[PublishedFigure]:
    figures = (*_cycle_rows(), *_mac_rows())
    return [replace(figure, remarks=remarks_on(vars(figure))) for figure in figures]


def published_designs() -> list[PublishedDesign]:
    def number(text: str) -> float | None:
        return float(text) if text else None

    return [
        PublishedDesign(
            design=row["design"],
            device=row["device"],
            slices=int(row["slices"]),
            block_rams=int(row["block_rams"]) if row["block_rams"] else None,
            mhz=number(row["mhz"]),
            mbps=number(row["mbps"]),
            mbps_per_slice=number(row["mbps_per_slice"]),
            remarks=remarks_on({"paper": "aziz-ikram", **row}),
        )
        for row in table("aziz-ikram-fpga")
    ]
