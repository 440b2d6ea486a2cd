"""Every paper's rows, as the command and the page show them."""

from collections.abc import Callable, Iterator
from dataclasses import asdict

from pydantic import BaseModel
from sqlalchemy.orm import Session

from featherbench_db.jobs import NewUnit
from featherbench_db.published import papers
from featherbench_runner.system.errors import unknown_name

from . import aziz_ikram, duval_leurent, mathur_subbalakshmi, yi_gong_mandal
from .evidence import Evidence
from .findings import FINDINGS
from .row import Better, Row, Value

_ROWS: dict[str, Callable[[Evidence], Iterator[Row]]] = {
    "yi-gong-mandal": yi_gong_mandal.rows,
    "duval-leurent": duval_leurent.rows,
    "mathur-subbalakshmi": mathur_subbalakshmi.rows,
    "aziz-ikram": aziz_ikram.rows,
}
PAPERS = tuple(_ROWS)


class ReproducedRow(BaseModel):
    paper: str
    table: str
    source: str  # where the paper has it
    row: str
    unit: str
    published: Value
    ours: Value
    ratio: float | None  # ours over the published
    small: float | int | None
    implementation: str
    accuracy: str
    better: Better | None
    is_loss: bool
    is_contradicted: bool  # a statement of the paper does not hold
    headings: tuple[str, str]  # of `published` and `ours`
    remark: str
    remarks: list[str]  # the same, one by one
    result_id: int | None


class Reproduction(BaseModel):
    id: str
    authors: str
    title: str
    finding: str  # what we find, in short
    rows: list[ReproducedRow]
    missing_units: int


def find_paper(name: str) -> str:
    """By its ID or by one of its authors."""
    for paper in PAPERS:
        if name.lower() in (paper, *paper.split("-")):
            return paper
    raise unknown_name("paper", name, PAPERS)


def reproduce(session: Session, paper: str) -> tuple[Reproduction, list[NewUnit]]:
    """From what is stored; and the work that would fill the rest."""
    evidence = Evidence(session)
    found = list(_ROWS[paper](evidence))
    tables = list(dict.fromkeys(row.table for row in found))
    rows = [
        ReproducedRow.model_validate(
            asdict(row)
            | {
                "paper": paper,
                "ratio": row.ratio,
                "is_loss": row.is_loss,
                "is_contradicted": row.is_contradicted,
                "headings": row.headings,
                "remark": " ".join(row.remarks),
            }
        )
        for row in sorted(found, key=lambda row: tables.index(row.table))
    ]
    [about] = [each for each in papers() if each.id == paper]
    return Reproduction(
        **asdict(about), finding=FINDINGS[about.id], rows=rows, missing_units=len(evidence.missing)
    ), evidence.missing
