"""Stored results: in pages, for charts, and one by one."""

from typing import Annotated, Any

from anyio import to_thread
from fastapi import APIRouter, HTTPException, Path, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field, FiniteFloat, ValidationError, field_validator
from sqlalchemy.orm import Session

from featherbench_db import models, reports, results
from featherbench_db.result_pages import page_as_json
from featherbench_runner.measuring.profile import (
    CallNode,
    FunctionCost,
    InstructionCost,
    LineCost,
    RoutineCost,
)
from featherbench_runner.targets.target import own_name_of

from ..jobs.profiling import PROFILE, plan_profile
from .jobs import submit
from .leaks import leaks_of_result
from .schemas import Accepted, Figure, Gap, Leak, Result
from .state import Shared, Viewer, Writer

MAX_FIGURES = 5000
_LARGEST_INTEGER = 2**31 - 1
Count = Annotated[int, Field(ge=0, le=_LARGEST_INTEGER)]
ResultId = Annotated[int, Path(ge=0, le=_LARGEST_INTEGER)]

router = APIRouter(tags=["results"])


class Filters(BaseModel):
    """Each may be repeated, or list its values with commas; a result must match one of them."""

    scheme: list[str] = []
    implementation: list[str] = []
    target: list[str] = []
    core: list[str] = []
    mhz: list[FiniteFloat] = []
    operation: list[str] = []
    message_bytes: list[Count] = []
    ad_bytes: list[Count] = []
    output_bytes: list[Count] = []
    opt: list[str] = []
    compiler: list[str] = []
    core_options: list[str] = []
    profile: list[str] = []
    kind: list[str] = []
    accuracy: list[str] = []
    checked_by: list[str] = []
    source_digest: list[str] = []
    upload_id: list[str] = []

    @field_validator(
        "target",
        "core",
        "mhz",
        "operation",
        "message_bytes",
        "ad_bytes",
        "output_bytes",
        "opt",
        "kind",
        "checked_by",
        mode="before",
    )
    @classmethod
    def _split(cls, values: list[Any]) -> list[Any]:
        return [part for value in values for part in str(value).split(",")]

    def wanted(self) -> dict[str, list[Any]]:
        wanted = self.model_dump(include=set(Filters.model_fields))
        for name in ("scheme", "implementation"):  # an upload's own name may hold a comma
            wanted[name] += [part for value in wanted[name] for part in value.split(",")]
        wanted["target"] = [own_name_of(name) for name in wanted["target"][:200]]
        return {name: list(dict.fromkeys(values))[:200] for name, values in wanted.items()}


class PageFilters(Filters):
    cursor: Count = 0
    limit: int = Field(100, ge=1, le=1000)


class Page(BaseModel):
    items: list[Result]
    next: str | None


class Figures(BaseModel):
    figures: list[Figure]
    gaps: list[Gap]
    truncated: bool


class ResultInFull(Result):
    history: list[Result]  # every version of the same code at this point, oldest first
    leakage: list[Leak]
    has_profile: bool


class Profile(BaseModel):
    cycles: int
    stall_cycles: int = 0
    functions: list[FunctionCost]
    lines: list[LineCost]
    routines: list[RoutineCost] = []
    instructions: list[InstructionCost]
    calls: CallNode
    sources: dict[str, str]


def _page_filters(request: Request) -> PageFilters:
    """As `Query()` would read them, but for its look at all its fields on every request."""
    query = request.query_params
    given = {name: query.getlist(name) if name in _LISTS else query[name] for name in query}
    try:
        return PageFilters.model_validate(given)
    except ValidationError as error:
        problems = [each | {"loc": ("query", *each["loc"])} for each in error.errors()]
        raise RequestValidationError(problems) from None


_LISTS = frozenset(Filters.model_fields)
_PAGE_PARAMETERS = [
    {"name": name, "in": "query", "required": False, "schema": schema}
    for name, schema in PageFilters.model_json_schema()["properties"].items()
]


@router.get("/results", response_model=Page, openapi_extra={"parameters": _PAGE_PARAMETERS})
async def list_results(request: Request, viewer: Viewer, service: Shared) -> Response:
    """Oldest first, earlier source versions included."""
    filters = _page_filters(request)

    def page_in(session: Session) -> list[tuple[int, str]]:
        return page_as_json(session, filters.wanted(), viewer, filters.cursor, filters.limit + 1)

    rows = await to_thread.run_sync(
        service.database.read_once, page_in, limiter=service.page_readers
    )
    items = rows[: filters.limit]
    cursor = f'"{items[-1][0]}"' if len(rows) > filters.limit else "null"
    page = f'{{"items":[{",".join(text for _, text in items)}],"next":{cursor}}}'
    return Response(page, media_type="application/json")


@router.get("/figures", response_model=Figures)
def list_figures(filters: Annotated[Filters, Query()], viewer: Viewer, service: Shared) -> Any:
    """The current figure at each point, and why others have none."""
    with service.database.reading() as session:
        figures = results.current_figures(session, filters.wanted(), viewer, MAX_FIGURES + 1)
        gaps = results.find_gaps(session, filters.wanted(), viewer, MAX_FIGURES)
    return {"figures": figures[:MAX_FIGURES], "gaps": gaps, "truncated": len(figures) > MAX_FIGURES}


def _found(session: Session, result_id: int, viewer: str | None) -> models.Result:
    if row := results.find_result(session, result_id, viewer):
        return row
    raise HTTPException(404, f"There is no result {result_id}.")


def result_in_full(session: Session, row: models.Result, viewer: str | None) -> dict[str, Any]:
    [view] = results.views_where(session, viewer, models.Result.id == row.id)
    return view | {
        "history": results.history_of(session, row, viewer, 200),
        "leakage": leaks_of_result(session, view, viewer),
        "has_profile": bool(reports.find_reports(session, PROFILE, viewer, row.key)),
    }


@router.get("/results/{result_id}", response_model=ResultInFull)
def get_result(result_id: ResultId, viewer: Viewer, service: Shared) -> Any:
    """One result with its checks, its history and the leak verdicts on its binary."""
    with service.database.reading() as session:
        return result_in_full(session, _found(session, result_id, viewer), viewer)


@router.get("/results/{result_id}/profile", response_model=Profile)
def get_profile(result_id: ResultId, viewer: Viewer, service: Shared) -> Any:
    """Where that result's cycles go, once it has been made."""
    with service.database.reading() as session:
        key = _found(session, result_id, viewer).key
        for report in reports.find_reports(session, PROFILE, viewer, key):
            return report.content
    raise HTTPException(404, "This result has no profile yet; POST here to make it.")


@router.post("/results/{result_id}/profile", status_code=202)
def make_profile(result_id: ResultId, author: Writer, service: Shared) -> Accepted:
    """Queues a job that makes that result's profile."""
    with service.database.reading() as session:
        job = plan_profile(_found(session, result_id, author.name))
    return submit(job, author, service)
