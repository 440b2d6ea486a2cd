"""The job that simulates and synthesises a Verilog design."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from featherbench_db.jobs import NewJob, NewUnit
from featherbench_db.models import Json
from featherbench_db.products import Products
from featherbench_db.reports import NewReport
from featherbench_runner.fpga.design import find_design
from featherbench_runner.studies.fpga_synthesis import synthesise

from .context import UnitContext

SYNTHESIS = "synthesis"
FPGA_QUEUE = "fpga"
_QUOTA_SIZE = 100  # it takes about as long as this many measurements


class SynthesisRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    scheme: str
    family: Literal["xc3s", "ecp5"]
    cores: int = 1
    seed: int = Field(default=1, ge=1, le=2**31 - 1, description="Of the ECP5's placement.")


def plan_synthesis(request: SynthesisRequest) -> NewJob:
    design = find_design(request.scheme, request.cores)
    title = design.title + (f" with {design.cores} cores" if design.cores > 1 else "")
    title += f" for {request.family}"
    unit = NewUnit(SYNTHESIS, title, FPGA_QUEUE, request.model_dump(), _QUOTA_SIZE)
    return NewJob(SYNTHESIS, title, request.model_dump(), [unit])


def synthesis_products(request: SynthesisRequest, report: Callable[[str], None]) -> Products:
    found = synthesise(
        find_design(request.scheme, request.cores), request.family, request.seed, report
    )
    stored = NewReport(
        SYNTHESIS, found.scheme, (found.cores, found.family, found.seed), asdict(found)
    )
    return Products(reports=[stored], output={SYNTHESIS: stored.content})


def run_synthesis(payload: Json, context: UnitContext) -> Products:
    return synthesis_products(SynthesisRequest.model_validate(payload), context.report)
