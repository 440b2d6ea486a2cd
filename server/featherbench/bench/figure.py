"""One target and what was reached."""

from dataclasses import dataclass
from typing import Literal

from featherbench_db.models import Json
from featherbench_runner.errors import CheckFailed

from ..matrix import Matrix, built_in_candidates, plan
from ..tasks import measure_task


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


def measured(what: str, target: str, message_bytes: int = 128, **matrix: object) -> Json:
    """A fresh result of SCHEME/IMPLEMENTATION, as `run --json` gives it. It is not stored."""
    request = Matrix.model_validate({"targets": target, "message_bytes": message_bytes, **matrix})
    [(candidate, task)] = plan(request, built_in_candidates([what]))
    products = measure_task(candidate, task, lambda stage: None)
    if not products.results:
        raise CheckFailed(f"{task.title}: {products.gaps[0]['message']}")
    return products.results[0]
