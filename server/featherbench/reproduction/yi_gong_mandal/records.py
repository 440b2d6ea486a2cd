"""Tables 4 to 6: the data protection that follows a handshake."""

from collections.abc import Iterator
from functools import partial

from featherbench_db.models import Json
from featherbench_db.published.handshakes import PublishedRecord, published_records

from ..evidence import Evidence
from ..row import Row
from .devices import CLOCK_KHZ, Device

_OTHER_LINK = (
    "Not the same link: ours sends the message and its tag in two 96-byte frames, at the paper's "
    "16.82 kbit/s. The paper's radios took over ten times as long as those bytes need at that "
    "rate, so most of this ratio comes from the link."
)
_MISPRINT = "The slides print 107 for this time. Table 5 has 1,070."
_CALLS = {
    "paper": "The paper's one example counts the cipher's time twice, once for each end.",
    "slides": "The slides count the cipher's time once, so they leave out decryption.",
}


def _spent_ms(handshake: Json | None, record: PublishedRecord, *kinds: str) -> float | None:
    """Of a handshake's two records, the second has the associated data."""
    wanted = ("data", int(record.ad_bytes > 0))
    if handshake is None:
        return None
    spans = (span for span in handshake["timeline"] if (span["phase"], span["message"]) == wanted)
    return float(sum(span["duration_ms"] for span in spans if span["kind"] in kinds))


def _record_rows(evidence: Evidence, record: PublishedRecord) -> Iterator[Row]:
    device = Device(record.scheme, record.part)
    ours = device.handshake(evidence, "wifi")
    name = device.name + f", {record.ad_bytes} bytes of associated data" * (record.ad_bytes > 0)
    is_misprinted = (record.scheme, record.part, record.ad_bytes) == ("ace", "lm3s9d96", 0)
    row = partial(Row, source="Section 5 and the slides", unit="ms", better=None)
    yield device.beside(
        row(
            table="Data protection: transfer time of 128 bytes",
            source="Tables 4 to 6",
            row=name,
            published=record.tx_ms,
            ours=_spent_ms(ours, record, "air"),
            remarks=[_OTHER_LINK, *[_MISPRINT] * is_misprinted],
        ),
        ours,
        "link",
    )
    if record.total_ms is None:
        return
    name += " (slides)" * (record.total_source == "slides")
    yield device.beside(
        row(
            table="Data protection: total for 128 bytes at 16 MHz",
            row=name,
            published=record.total_ms,
            ours=_spent_ms(ours, record, "air", "compute"),
            remarks=[
                _OTHER_LINK,
                "Ours encrypts, sends and decrypts.",
                _CALLS[record.total_source],
            ],
        ),
        ours,
        "cycles",
        "link",
    )
    yield row(
        table="Data protection: the total from the paper's own figures",
        row=name,
        published=record.total_ms,
        ours=record.tx_ms + record.aead_calls * record.cycles / CLOCK_KHZ,
        implementation=f"tx + {record.aead_calls} AEAD",
        accuracy="published",
        remarks=[_CALLS[record.total_source]],
    )


def rows(evidence: Evidence) -> Iterator[Row]:
    for record in published_records():
        yield from _record_rows(evidence, record)
