"""A toy kind: a checksum, with the message's parity as a second output.

Tests copy it into `featherbench_runner/kinds/`, and `fletcher16/` into `crypto/`.
"""

from featherbench_runner.backends.invocation import OUTPUT, SOURCE, FunctionCall, Invocation
from featherbench_runner.building.program import Sizes
from featherbench_runner.kinds.common.kind import Interface, InUploads, Kind
from featherbench_runner.kinds.common.layout import Layout
from featherbench_runner.kinds.common.operation import Operation
from featherbench_runner.kinds.common.vector import Starts, Vector, every_length

_ENTRY = "crypto_checksum"


def _sum(vector: Vector, sizes: Sizes) -> Invocation:
    call = FunctionCall(_ENTRY, (OUTPUT, "parity", SOURCE, len(vector.message)))
    parity = {"parity": sizes.of("CRYPTO_PARITYBYTES")}
    return Invocation((call,), {SOURCE: vector.message}, sizes.output, other_outputs=parity)


class Checksum(Kind):
    name = "checksum"
    title = "Checksums"
    noun = "checksum"
    interfaces = (
        Interface(
            name,
            (Operation("sum", (_ENTRY,), _sum, doing="Summing", secrets=("message",)),),
            InUploads(_ENTRY, ("CRYPTO_BYTES", "CRYPTO_PARITYBYTES")),
        ),
    )
    layout = Layout(
        written={"Msg": "message", "Sum": "output", "Parity": "parity"},
        output={"Sum": ()},
        other_outputs={"Parity": "parity"},
    )

    def known_answer_inputs(self, sizes: Sizes, starts: Starts) -> list[Vector]:
        return every_length(sizes, starts)


KIND = Checksum()
