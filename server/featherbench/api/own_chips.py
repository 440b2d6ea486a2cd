"""The chips that users have described in files of their own, and measured something on."""

from collections.abc import Iterator
from itertools import islice

from fastapi import APIRouter
from pydantic import BaseModel
from sqlalchemy.orm import Session

from featherbench_db import results
from featherbench_runner.targets.chip import Chip
from featherbench_runner.targets.parts import Part
from featherbench_runner.targets.target import find_target, is_known_name

from .catalogue import Target, target_view
from .state import Shared, Viewer

router = APIRouter(tags=["catalogue"])
_MOST_LISTED = 100


class OwnChip(BaseModel):
    chip: Chip  # as a job takes it in `own_chip`
    target: Target
    part: Part


def _each(session: Session, viewer: str | None) -> Iterator[OwnChip]:
    for name in results.target_names(session):
        newest = None if is_known_name(name) else results.newest_on(session, name, viewer)
        if newest and (stored := newest.details.get("own_chip")) and stored["name"] == name:
            chip = Chip.model_validate(stored)
            target = target_view(find_target(name, None, chip))
            yield OwnChip(chip=chip, target=target, part=Part.of(chip))


def stored_own_chips(session: Session, viewer: str | None) -> list[OwnChip]:
    return list(islice(_each(session, viewer), _MOST_LISTED))


@router.get("/own-chips")
def list_own_chips(viewer: Viewer, service: Shared) -> list[OwnChip]:
    """Up to 100 chips from users' own files, each as its newest result has it."""
    with service.database.reading() as session:
        return stored_own_chips(session, viewer)
