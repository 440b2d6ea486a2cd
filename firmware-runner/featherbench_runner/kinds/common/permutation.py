"""The operation that any scheme with a `[permutation]` table has, whatever its kind."""

from ...backends.invocation import OUTPUT, SOURCE, FunctionCall, Invocation
from ...building.program import Sizes
from ...system.errors import BadInput
from .operation import Operation
from .vector import Vector

_ENTRY = "crypto_permutation"


class _Permutation(Operation):
    def made_valid(self, vector: Vector, sizes: Sizes) -> Vector:
        mask = (1 << sizes.cell_bits) - 1
        return Vector(message=bytes(cell & mask for cell in vector.message))

    def check_values(self, given: Vector, sizes: Sizes) -> None:
        if max(given.message) >> sizes.cell_bits:
            raise BadInput(f"Each byte of this state holds {sizes.cell_bits} bits.")


def _permute(vector: Vector, sizes: Sizes) -> Invocation:
    call = FunctionCall(_ENTRY, (OUTPUT,))
    return Invocation((call,), {SOURCE: vector.message}, sizes.state, always_in_place=True)


PERMUTATION = _Permutation(
    "permutation", (_ENTRY,), _permute, fixed_length=lambda sizes: sizes.state
)
