"""Yi, Gong and Mandal: the ciphers, their handshakes and records, and the radio."""

from collections.abc import Iterator

from ..evidence import Evidence
from ..row import Row
from . import ciphers, claims, handshakes, link, parameters, radio, records


def rows(evidence: Evidence) -> Iterator[Row]:
    yield from ciphers.rows(evidence)
    yield from handshakes.rows(evidence)
    yield from records.rows(evidence)
    yield from link.rows(evidence)
    yield from claims.rows(evidence)
    yield from radio.rows(evidence)
    yield from parameters.rows()
