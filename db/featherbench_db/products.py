"""What a piece of work leaves behind, whether a worker or a command did it."""

from dataclasses import dataclass, field

from sqlalchemy.orm import Session

from .models import Json
from .reports import NewReport, store_report
from .results import store_gap, store_result


@dataclass
class Products:
    results: list[Json] = field(default_factory=list)
    gaps: list[Json] = field(default_factory=list)
    reports: list[NewReport] = field(default_factory=list)
    output: Json = field(default_factory=dict)  # shown with the job
    artefacts: dict[str, bytes] = field(default_factory=dict)  # kept with the job
    error: str | None = None  # fails the job
    upload_id: str | None = None


def store_products(session: Session, products: Products) -> list[int]:
    """Returns the results' ids."""
    for gap in products.gaps:
        store_gap(session, gap, products.upload_id)
    for report in products.reports:
        store_report(session, report, products.upload_id)
    return [store_result(session, result, products.upload_id) for result in products.results]
