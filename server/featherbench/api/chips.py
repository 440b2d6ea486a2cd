"""The chips: their figures, where each is from, and how far their models are from real boards."""

import functools
from collections.abc import Sequence

from fastapi import APIRouter, HTTPException, Response
from pydantic import BaseModel, Field, JsonValue, TypeAdapter
from sqlalchemy.orm import Session

from featherbench_db.published.boards import BoardCheck, board_check
from featherbench_db.reports import find_reports
from featherbench_runner.planning.on_board import Calibration
from featherbench_runner.targets.chip import Basis, Chip, chip_file, chips
from featherbench_runner.targets.own_chip import parse_own_chip
from featherbench_runner.targets.target import own_name_of, shipped_chips

from ..products import CALIBRATION
from .state import Shared, Viewer

router = APIRouter(tags=["catalogue"])
_CALIBRATION = TypeAdapter(Calibration)


class ChipFigure(BaseModel):
    key: str  # as in the chip's file, with dots
    value: JsonValue
    basis: Basis | None  # None where the file gives no source
    note: str


class ChipInFull(BaseModel):
    chip: Chip
    figures: list[ChipFigure]
    check: BoardCheck | None  # None where no error is known
    calibrations: list[Calibration] = []  # against the users' own boards, the newest first


class Chips(BaseModel):
    chips: list[ChipInFull]


class ChipText(BaseModel):
    file_name: str = Field(max_length=255)
    text: str


def chip_in_full(chip: Chip) -> ChipInFull:
    def figure(key: str, value: JsonValue) -> ChipFigure:
        source = chip.source_of(key)
        basis, note = (source.basis, source.note) if source else (None, "")
        return ChipFigure(key=key, value=value, basis=basis, note=note)

    figures = [figure(*each) for each in chip.figures().items()]
    return ChipInFull(chip=chip, figures=figures, check=board_check(chip.name))


@functools.cache
def chips_view() -> Chips:
    return Chips(chips=list(map(chip_in_full, shipped_chips())))


def with_calibrations(session: Session, found: Sequence[ChipInFull]) -> list[ChipInFull]:
    stored = find_reports(session, CALIBRATION, None)

    def own(name: str) -> list[Calibration]:
        return [_CALIBRATION.validate_python(it.content) for it in stored if it.subject == name]

    return [it.model_copy(update={"calibrations": own(it.chip.name)}) for it in found]


@router.get("/chips")
def list_chips(viewer: Viewer, service: Shared) -> Chips:
    """Each chip's data, their sources, and its model's error."""
    with service.database.reading() as session:
        return Chips(chips=with_calibrations(session, chips_view().chips))


@router.get("/chips/{name}.toml", response_class=Response)
def download_chip(name: str, viewer: Viewer) -> Response:
    """A shipped chip's file, to start your own from."""
    if (name := own_name_of(name)) not in chips():
        raise HTTPException(404, "There is no such chip.")
    return Response(chip_file(name).read_bytes(), media_type="application/toml")


@router.post("/chips/read")
def read_chip_file(given: ChipText, viewer: Viewer) -> Chip:
    """Checks a chip's file and gives it as a job takes it in `own_chip`. Nothing is stored."""
    return parse_own_chip(given.text.encode(errors="replace"), given.file_name)
