"""One figure, with its rival and our goal for it."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from featherbench_db.models import Json

from ..library import run


@dataclass(frozen=True)
class Figure:
    name: str
    unit: str
    measured: float | None  # None where it cannot be measured here; `note` says why
    target: float | None = None  # the goal, under the name that its JSON was released with
    better: Literal["lower", "higher"] = "lower"
    note: str = ""
    rival: str = ""  # the figure that it is compared with, and whose that is
    is_timed: bool = False  # by this machine's clock, in a group whose other figures repeat
    is_model_error: bool = False

    @property
    def is_met(self) -> bool | None:
        if self.target is None:
            return None
        if self.measured is None:
            return False
        return (
            self.measured <= self.target if self.better == "lower" else self.measured >= self.target
        )


def measured(
    what: str, target: str, message_bytes: int = 128, operation: str | None = None, **options: Any
) -> Json:
    """A fresh result of SCHEME/IMPLEMENTATION, as `run --json` gives it. It is not stored."""
    [row] = run(what, target, op=operation, message=message_bytes, store=False, **options)
    return {name: value for name, value in asdict(row).items() if name != "id"}


def sizes_of(row: Json) -> str:
    return f"flash {row['flash_bytes']:,} B; RAM {row['ram_bytes']:,} B"
