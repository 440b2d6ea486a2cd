from collections.abc import Iterator

from .evidence import Evidence
from .row import Row


def rows(evidence: Evidence) -> Iterator[Row]:
    yield from ()
