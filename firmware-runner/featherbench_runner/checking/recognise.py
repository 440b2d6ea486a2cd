"""Which built-in scheme, if any, some vectors belong to."""

from collections.abc import Sequence

from ..kinds import find_kind, find_operation
from ..kinds.common.vector import Vector
from ..schemes.catalogue import Scheme, schemes
from ..system.errors import CheckFailed
from .answers import reference_answers

_SAMPLE_RECORDS = 8
_ASCON_HINT = (
    "Vectors of the competition's Ascon v1.2 (Ascon-128, Ascon-128a, Ascon-Hash) have the same "
    "sizes but other outputs than the standard, NIST SP 800-232."
)


def scheme_of(vectors: Sequence[Vector]) -> Scheme | None:
    """One that gives most of a sample of the records; so a few wrong ones do not hide it."""
    valid = [vector for vector in vectors if vector.valid]
    sample = valid[:: max(len(valid) // _SAMPLE_RECORDS, 1)]
    for scheme in schemes().values():
        kind, sizes = find_kind(scheme.kind), scheme.sizes
        if sample and not any(kind.misfit(vector, sizes) for vector in sample):
            operation = find_operation(scheme.kind, sizes, None)
            try:
                ours = reference_answers(scheme.name).complete(operation, sample)
            except CheckFailed:
                continue
            if 2 * sum(a == b for a, b in zip(ours, sample, strict=True)) > len(sample):
                return scheme
    return None


def hint_for_failures(vectors: Sequence[Vector], tried: str) -> str | None:
    """What else the vectors may be of, once the scheme `tried` has failed them."""
    other = scheme_of(vectors)
    if other and other.name != tried:
        return f"These vectors match {other.name}, not {tried}."
    return _ASCON_HINT if other is None and tried.startswith("ascon") else None
