"""Table 3 and its form on the slides: the handshakes' totals checked, replayed and beside ours."""

from collections.abc import Iterator
from functools import partial

from featherbench_db.published.handshakes import (
    TOTAL_COLUMNS,
    PublishedHandshake,
    TotalColumn,
    published_handshakes,
)
from featherbench_runner.handshake.replay import replay
from featherbench_runner.radio import native

from ..evidence import Evidence
from ..row import Row
from .devices import Device

_TITLES = {"wifi": "Wi-Fi handshake", "coap": "CoAP handshake"}
_OTHER_LINK = (
    "Not the same link: ours sends only the messages' bytes, at the paper's 16.82 kbit/s. The "
    "paper's radios took nearly four times as long as those bytes need at that rate, so most of "
    "this ratio comes from the link, and not from the cipher."
)


def _rows_of(evidence: Evidence, column: TotalColumn, total: PublishedHandshake) -> Iterator[Row]:
    device, is_of_slides = Device(total.scheme, total.part), column.source == "slides"
    title = _TITLES[total.protocol] + " (slides)" * is_of_slides
    source = "The slide on the 4-way handshake's performance" if is_of_slides else "Table 3"
    row = partial(
        Row, source=source, row=device.name, unit="ms", published=total.total_ms, better=None
    )
    ours = device.handshake(evidence, total.protocol)
    yield device.beside(
        row(
            table=f"{title}: total at 16 MHz",
            ours=ours["total_ms"] if ours else None,
            remarks=[_OTHER_LINK, column.remark],
        ),
        ours,
        "cycles",
        "link",
    )
    if is_of_slides:  # no real exchange has three MICs, so this total cannot be replayed
        yield row(
            table=f"{title}: the total from the paper's own figures",
            ours=column.transfers * total.tx_ms + device.computing_ms(column),
            implementation=column.formula,
            accuracy="published",
            remarks=[column.remark, *device.remarks],
        )
        return

    def replayed_ms(frame_ms: float | None = None) -> float | None:
        if not native.is_built():
            return None
        kdf, mic = device.cycles("kdf"), device.cycles("mic")
        return replay(total.protocol, kdf, mic, frame_ms=frame_ms).total_ms

    yield device.beside(
        row(
            table=f"{title}: computing alone, both ends",
            published=device.computing_ms(column),
            ours=ours["crypto_ms"] if ours else None,
            better="lower",
            remarks=[
                "Published is worked out from Table 3's cycles, for two KDFs and six MICs of 16 "
                "bytes. Ours also counts the code that builds and checks the messages, and in "
                "CoAP four of our MICs cover a hello message of 32 bytes."
            ],
        ),
        ours,
        "cycles",
    )
    yield device.beside(
        row(
            table=f"{title}: transfer time",
            published=total.tx_ms,
            ours=ours["air_ms"] if ours else None,
            remarks=[_OTHER_LINK],
        ),
        ours,
        "link",
    )
    yield row(
        table=f"{title}: the total from the paper's own figures",
        ours=replayed_ms(total.tx_ms),
        implementation=f"{column.formula} through our timeline",
        accuracy="published",
        remarks=[
            "Table 3's cycles, with each message taking the whole published transfer time.",
            column.remark,
            *device.remarks,
        ],
    )
    yield row(
        table=f"{title}: the published cycles through our timeline",
        ours=replayed_ms(),
        implementation="the paper's cycles, our link",
        accuracy="published",
        remarks=[
            "Ours plays the handshake message by message, with Table 3's cycles, and sends only "
            "the messages' bytes at 16.82 kbit/s. So this ratio comes from the link alone."
        ],
    )


def rows(evidence: Evidence) -> Iterator[Row]:
    for column in TOTAL_COLUMNS:
        for total in published_handshakes(column):
            yield from _rows_of(evidence, column, total)
