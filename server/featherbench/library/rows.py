"""What the API's functions return."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, Self, TypeVar

from featherbench_runner.system.errors import FeatherbenchError

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

_Row = TypeVar("_Row", bound="DataclassInstance")


class Rows(list[_Row]):
    """The rows that a command's `--json` prints, with the rest of what it would tell."""

    def __init__(
        self,
        rows: Iterable[_Row] = (),
        notes: Iterable[str] = (),
        error: FeatherbenchError | None = None,
    ) -> None:
        super().__init__(rows)
        self.notes = list(dict.fromkeys(notes))  # what the command writes to standard error
        self.error = error  # why its exit status is not 0

    def check(self) -> Self:
        """Raises `error` if there is one, and otherwise returns the rows."""
        if self.error:
            raise self.error
        return self

    def as_json(self) -> list[dict[str, Any]]:
        """Plain data for `json.dumps`, as the command prints it."""
        return [asdict(row) for row in self]

    def unless_empty(self, allow_empty: bool) -> Self:
        """Raises `error` in place of no rows at all, which a loop would pass over in silence."""
        return self if self or allow_empty else self.check()
