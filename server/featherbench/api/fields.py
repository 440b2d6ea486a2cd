"""The field study: our stored rows, the slides' rows, and the job that measures ours."""

from fastapi import APIRouter
from pydantic import BaseModel
from sqlalchemy.orm import Session

from featherbench_db import reports
from featherbench_db.published.fields import PublishedField, published_fields
from featherbench_runner.studies.fields import FieldRow

from ..jobs.fields import FIELD_STUDY, current_rows, plan_field_study
from .jobs import submit
from .schemas import Accepted
from .state import Shared, Viewer, Writer

router = APIRouter(tags=["fields"])


class FieldStudy(BaseModel):
    measured: list[FieldRow]
    published: list[PublishedField]


def stored_field_study(session: Session, viewer: str | None) -> FieldStudy:
    found = reports.find_reports(session, FIELD_STUDY, viewer)
    measured = current_rows(report.content for report in found)
    return FieldStudy.model_validate({"measured": measured, "published": published_fields()})


@router.get("/field-study")
def get_field_study(viewer: Viewer, service: Shared) -> FieldStudy:
    """The stored rows of the field study."""
    with service.database.reading() as session:
        return stored_field_study(session, viewer)


@router.post("/field-study", status_code=202)
def run_field_study(author: Writer, service: Shared) -> Accepted:
    """Queues the field study."""
    return submit(plan_field_study(), author, service)
