"""The Verilog designs: their synthesis results beside the published ones."""

from fastapi import APIRouter
from pydantic import BaseModel
from sqlalchemy.orm import Session

from featherbench_db import reports
from featherbench_db.published import PublishedDesign, published_designs
from featherbench_runner.fpga.design import design_names, find_design
from featherbench_runner.studies.fpga_synthesis import Synthesis

from ..jobs.synthesising import SYNTHESIS, SynthesisRequest, plan_synthesis
from .jobs import submit
from .schemas import Accepted
from .state import Shared, Viewer, Writer

router = APIRouter(tags=["hardware"])


class DesignOnOffer(BaseModel):
    scheme: str
    title: str
    cores: list[int]


class Hardware(BaseModel):
    designs: list[DesignOnOffer]
    syntheses: list[Synthesis]
    published: list[PublishedDesign]


def stored_hardware(session: Session, viewer: str | None) -> Hardware:
    designs = [
        DesignOnOffer(scheme=each.scheme, title=each.title, cores=list(each.offered_cores))
        for each in map(find_design, design_names())
    ]
    stored = [Synthesis(**row.content) for row in reports.find_reports(session, SYNTHESIS, viewer)]
    return Hardware(designs=designs, syntheses=stored, published=published_designs())


@router.get("/hardware")
def get_hardware(viewer: Viewer, service: Shared) -> Hardware:
    """The stored syntheses, beside Aziz and Ikram's designs."""
    with service.database.reading() as session:
        return stored_hardware(session, viewer)


@router.post("/hardware/jobs", status_code=202)
def create_synthesis_job(request: SynthesisRequest, author: Writer, service: Shared) -> Accepted:
    """Queues a synthesis."""
    return submit(plan_synthesis(request), author, service)
