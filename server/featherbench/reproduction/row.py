"""One published figure and ours."""

from dataclasses import dataclass, field
from typing import Literal

from featherbench_db.models import Json

Value = float | int | str | None
Better = Literal["lower", "higher"]
OURS = "Ours"


@dataclass(kw_only=True)
class Row:
    table: str
    source: str  # where the paper has it
    row: str
    unit: str = ""
    published: Value  # None where the paper has no figure
    ours: Value  # None until it is measured, or if it cannot be
    small: float | int | None = None  # our `small` code, where `ours` is `fast`
    implementation: str = ""
    accuracy: str = ""  # how ours was got
    better: Better | None = "lower"  # None for a check, or a figure derived from another row
    remarks: list[str] = field(default_factory=list)
    result_id: int | None = None
    is_comparable: bool = True  # False where the two figures count different things
    # Where the row tests a statement of the paper: the share by which the two may differ.
    tolerance: float | None = None
    columns: tuple[str, str] | None = None  # better headings than the usual ones

    @property
    def headings(self) -> tuple[str, str]:
        """Of `published` and `ours`."""
        return self.columns or ("Published", "Worked out" if self.accuracy == "published" else OURS)

    @property
    def is_contradicted(self) -> bool:
        if self.tolerance is None or self.published is None or self.ours is None:
            return False
        if isinstance(self.published, str) or isinstance(self.ours, str):
            return self.ours != self.published
        return abs(self.ours - self.published) > self.tolerance * abs(self.published)

    @property
    def ratio(self) -> float | None:
        """Ours over the published."""
        if isinstance(self.published, int | float) and isinstance(self.ours, int | float):
            return self.ours / self.published if self.published and self.is_comparable else None
        return None

    @property
    def is_loss(self) -> bool:
        if self.ratio is None or self.better is None:
            return False
        return self.ratio > 1 if self.better == "lower" else self.ratio < 1

    def measured_by(self, result: Json | None) -> "Row":
        if result:
            self.implementation = f"{result['scheme']}/{result['implementation']}"
            self.accuracy, self.result_id = result["accuracy"], result["id"]
        return self


def keyed_cycles(result: Json) -> int:
    return int(result["cycles"] - result["setup_cycles"])
