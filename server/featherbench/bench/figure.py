"""One target and what was reached."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from featherbench_db.models import Json

from ..library import run


@dataclass(frozen=True)
class Figure:
    name: str
    unit: str
    measured: float | None  # None where it cannot be measured here; `note` says why
    target: float | None = None
    better: Literal["lower", "higher"] = "lower"
    note: str = ""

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
