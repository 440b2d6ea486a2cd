"""The four papers, reproduced."""

from fastapi import APIRouter, HTTPException

from featherbench_db.jobs import NewJob

from ..reproduction.papers import Reproduction, find_paper, reproduce
from .jobs import submit
from .schemas import Accepted
from .state import Shared, Viewer, Writer

router = APIRouter(tags=["papers"])


@router.get("/papers/{paper}")
def get_reproduction(paper: str, viewer: Viewer, service: Shared) -> Reproduction:
    """Each published figure beside ours, as far as ours are measured."""
    with service.database.reading() as session:
        return reproduce(session, find_paper(paper))[0]


@router.post("/papers/{paper}", status_code=202)
def measure_paper(paper: str, author: Writer, service: Shared) -> Accepted:
    """Measures what its rows still lack."""
    with service.database.reading() as session:
        found, missing = reproduce(session, find_paper(paper))
    if not missing:
        raise HTTPException(409, "Every row of this paper is measured already.")
    return submit(
        NewJob("reproduction", f"Reproducing {found.authors}", {"paper": found.id}, missing),
        author,
        service,
    )
