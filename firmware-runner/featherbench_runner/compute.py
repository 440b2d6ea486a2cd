"""Runs one operation on inputs that the user gives."""

from .checks import Trial
from .errors import BadInput, CheckFailed
from .operations import Operation
from .subject import Subject, check_length
from .vectors import Vector
from .verify import check_boundaries


def parse_hex(what: str, text: str) -> bytes:
    """Either letter case; spaces, colons and a leading 0x are allowed."""
    digits = "".join(text.replace(":", " ").split()).lower().removeprefix("0x")
    for position, digit in enumerate(digits, start=1):
        if digit not in "0123456789abcdef":
            raise BadInput(f"{what}: {digit!r} at digit {position} is not a hex digit.")
    if len(digits) % 2:
        raise BadInput(f"{what}: {len(digits)} hex digits are an odd number; a byte takes two.")
    return bytes.fromhex(digits)


def check_inputs(subject: Subject, operation: Operation, given: Vector) -> None:
    sizes = subject.program.sizes
    check_length("message", len(given.message))
    check_length("associated data", len(given.ad))
    expected = operation.sample(sizes, len(given.message), len(given.ad))
    fields = {"key": "key", "nonce": "nonce", "ad": "associated data", "message": "message"}
    for field, name in fields.items():
        got, wanted = len(getattr(given, field)), len(getattr(expected, field))
        if got != wanted:
            takes = f"a {name} of {wanted} bytes" if wanted else f"no {name}"
            raise BadInput(
                f"{subject.program.scheme} {operation.name} takes {takes}; {got} bytes were given."
            )
    if operation.name == "permutation" and max(given.message) >> sizes.cell_bits:
        raise BadInput(f"Each byte of this state holds {sizes.cell_bits} bits.")


def compute(subject: Subject, operation: Operation, given: Vector) -> bytes:
    """For decryption, `given.message` is the ciphertext and the tag."""
    check_inputs(subject, operation, given)
    if operation.undoes:
        given = Vector(given.key, given.nonce, given.ad, output=given.message)
        if len(given.output) < subject.program.sizes.output:
            raise CheckFailed("Refused: the input is shorter than a tag.")
    with subject.rig(operation) as rig:
        checker = check_boundaries(subject, rig, operation)
        [outcome] = rig.run(
            [checker.case(Trial(operation, given, in_place=checker.works_in_place))]
        )
    if outcome.status:
        raise CheckFailed("Refused: the tag does not match the key, nonce and data.")
    return outcome.output
