"""What a unit's handler is given."""

from collections.abc import Callable
from dataclasses import dataclass

from featherbench_db.database import Database
from featherbench_db.models import Json
from featherbench_db.products import Products
from featherbench_db.uploads import LOCAL
from featherbench_runner.catalogue import find_scheme
from featherbench_runner.errors import BadInput
from featherbench_runner.subject import BuiltIn, Candidate

from ..uploads import Submission, stored_upload


@dataclass(frozen=True)
class UnitContext:
    database: Database
    report: Callable[[str], None]  # adds a line to the job's log

    def candidate(self, scheme: str, implementation: str, upload_id: str | None) -> Candidate:
        if upload_id is None:
            return BuiltIn(find_scheme(scheme), implementation)
        with self.database.reading() as session:
            submission = Submission.stored(stored_upload(session, upload_id, LOCAL))
        for candidate in submission.candidates():
            if (candidate.scheme, candidate.implementation) == (scheme, implementation):
                return candidate
        raise BadInput(f"The upload has no implementation {scheme}/{implementation}.")


# It may run twice, so it stores nothing itself. A `FeatherbenchError` fails the job.
Handler = Callable[[Json, UnitContext], Products]
