"""Names of release 0.1 whose work has moved to a kind or to a backend."""

import tomllib
from collections.abc import Iterable

from .. import kinds as _kinds
from ..backends.registry import simulator_for as _simulator_for
from ..building.image import Image
from ..building.program import Sizes
from ..isa.msp430.text import instruction_text as _instruction_text
from ..kinds.common.vector import Starts, Vector
from ..targets.core import Core

Kind = Interface = str


def kind_of(interface: str) -> str:
    return _kinds.kind_with(interface).name


def misfit(vector: Vector, kind: str, sizes: Sizes, tag_may_vary: bool = False) -> str | None:
    return _kinds.find_kind(kind).misfit(vector, sizes, tag_may_vary)


def known_answer_inputs(kind: str, sizes: Sizes, starts: Starts) -> list[Vector]:
    return _kinds.find_kind(kind).known_answer_inputs(sizes, starts)


def known_answer_text(kind: str, vectors: Iterable[Vector]) -> str:
    return _kinds.find_kind(kind).layout.text(vectors)


def instruction_at(core: Core, image: Image, address: int) -> str:
    return _instruction_text(image.flash, core.flash.start, address)


for _name, _getter in {
    "backend": _simulator_for,
    "accuracy": lambda core: _simulator_for(core).accuracy,
    "settings": lambda core: tomllib.loads(core.file.read_text()),
}.items():
    setattr(Core, _name, property(_getter))
