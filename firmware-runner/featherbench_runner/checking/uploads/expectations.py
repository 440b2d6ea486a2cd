"""What uploaded code is checked against: its vector file, our vectors, or its host build."""

import functools
from collections.abc import Callable, Sequence

from ...building.program import Program, Sizes
from ...kinds import kind_with
from ...kinds.common.operation import Operation
from ...kinds.common.vector import Starts, Vector
from ...kinds.files.vector_file import read_vectors
from ...submissions.manifest import Entry
from ...system.errors import BadInput, CheckFailed, FeatherbenchError
from ..answers import BOUNDARY_LENGTHS, Answers, boundary_inputs, outputs_on_host

_HASH_LENGTHS = (0, 1, 7, 8, 15, 16, 17, 32, 33, 63, 64, 65, 129)
_FEWEST_RECORDS = 8


def vectors_for(entry: Entry, path: str, content: bytes) -> list[Vector]:
    """The records that have the implementation's sizes."""
    sizes, kind = Sizes.from_macros(entry.macros), kind_with(entry.interface)
    vectors = read_vectors(content, path)
    if suiting := [v for v in vectors if not kind.misfit(v, sizes, tag_may_vary=True)]:
        return suiting
    why = kind.misfit(vectors[0], sizes, tag_may_vary=True)
    raise BadInput(f"{path}: line {vectors[0].line}: {why}")


def boundary_subset(vectors: Sequence[Vector]) -> list[Vector]:
    """Those at block boundaries; where a file has too few, also some from all over it."""
    wanted = BOUNDARY_LENGTHS if any(v.ad for v in vectors) else [(n, 0) for n in _HASH_LENGTHS]
    by_lengths = {(len(v.message), len(v.ad)): v for v in reversed(vectors) if v.valid}
    chosen = [by_lengths[lengths] for lengths in wanted if lengths in by_lengths]
    if len(chosen) < _FEWEST_RECORDS:
        spread = vectors[:: max(len(vectors) // _FEWEST_RECORDS, 1)]
        chosen += [vector for vector in spread if vector not in chosen]
    return chosen


class HostBuildAnswers:
    """Shows that the cores agree with the host, not that the cipher is the intended one."""

    def __init__(self, program: Program) -> None:
        self._program = program

    @property
    def origin(self) -> str:
        return f"the host build of {self._program.name}, as the upload has no vector file for it"

    def whole_set(self, operation: Operation) -> list[Vector]:
        kind = kind_with(self._program.interface)
        starts = Starts(key=0x00, nonce=0x10, message=0x20, ad=0x30)
        return self.complete(operation, kind.known_answer_inputs(self._program.sizes, starts))

    def boundary_set(self, operation: Operation) -> list[Vector]:
        return self.complete(operation, boundary_inputs(operation, self._program.sizes))

    def complete(self, operation: Operation, inputs: Sequence[Vector]) -> list[Vector]:
        try:
            return outputs_on_host(self._program, operation, inputs)
        except CheckFailed as failure:
            raise CheckFailed(
                f"Its host build, which gives the expected values: {failure}"
            ) from failure


class VectorFileAnswers:
    def __init__(
        self, path: str, vectors: list[Vector], ours: Answers | None, host: Callable[[], Program]
    ) -> None:
        """`ours` is given where the file is of a built-in scheme."""
        self._path, self._vectors, self._ours, self._host = path, vectors, ours, host

    @property
    def origin(self) -> str:
        return f"its own vector file {self._path}" + (
            f", and {self._ours.origin}" if self._ours else ""
        )

    def whole_set(self, operation: Operation) -> list[Vector]:
        return self._vectors

    def boundary_set(self, operation: Operation) -> list[Vector]:
        # A file's key usually equals its nonce; one of our records shows if the two are swapped.
        return boundary_subset(self._vectors) + (
            self._ours.boundary_set(operation)[3:4] if self._ours else []
        )

    def complete(self, operation: Operation, inputs: Sequence[Vector]) -> list[Vector] | None:
        if self._ours:
            return self._ours.complete(operation, inputs)
        records = [vector for vector in boundary_subset(self._vectors) if vector.valid]
        try:
            outputs = outputs_on_host(self._host_program, operation, [*records, *inputs])
        except FeatherbenchError:
            return None
        return outputs[len(records) :] if outputs[: len(records)] == records else None

    @functools.cached_property
    def _host_program(self) -> Program:
        return self._host()
