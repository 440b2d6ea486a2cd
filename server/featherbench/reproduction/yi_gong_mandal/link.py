"""Section 5: the link's time, scaled to a real Wi-Fi rate, and what then dominates."""

from collections.abc import Iterator
from functools import partial

from featherbench_db.published.handshakes import TOTAL_COLUMNS, published_handshakes
from featherbench_runner.handshake.links import PAPER_KBPS

from ..evidence import Evidence
from ..row import Row
from .devices import Device

_WIFI_KBPS, _FASTEST_WIFI_KBPS = 50_000, 320_000
_USRP_FRAME_BYTES, _QUOTED_TX_MS, _QUOTED_SCALED_MS = 1472, 700, 0.235
_REAL_LINK = {"phy": "80211a", "rate": "54"}
_SCALED = "Scaling by the rate leaves out preambles, gaps and acknowledgements."


def _scaling(evidence: Evidence, device: Device) -> Iterator[Row]:
    row = partial(
        Row,
        table="The link, and its scaling to a real Wi-Fi rate",
        source="Section 5",
        unit="ms",
        better=None,
    )
    yield row(
        row="One 1,472-byte USRP frame at 16.82 kbit/s",
        published=_QUOTED_TX_MS,
        ours=8 * _USRP_FRAME_BYTES / PAPER_KBPS,
        accuracy="published",
        remarks=["So the 4-way transfer time is that of one USRP frame, not of four messages."],
    )
    yield row(
        row="That transfer time at 50 Mbit/s",
        published=_QUOTED_SCALED_MS,
        ours=_QUOTED_TX_MS * PAPER_KBPS / _WIFI_KBPS,
        accuracy="published",
    )
    slow = device.handshake(evidence, "wifi")
    for rate, kbps, published, remarks in (
        ("16.82 kbit/s", PAPER_KBPS, _QUOTED_TX_MS, []),
        ("50 Mbit/s", _WIFI_KBPS, _QUOTED_SCALED_MS, [_SCALED]),
        ("320 Mbit/s", _FASTEST_WIFI_KBPS, None, [_SCALED, "The paper names this rate only."]),
    ):
        yield row(
            row=f"The four 96-byte messages alone at {rate}",
            published=published,
            ours=slow["air_ms"] * PAPER_KBPS / kbps if slow else None,
            accuracy="published link rate",
            remarks=remarks,
        )
    real = device.handshake(evidence, "wifi", **_REAL_LINK)
    yield row(
        row="The four messages over 802.11a at 54 Mbit/s",
        published=_QUOTED_SCALED_MS,
        ours=real["air_ms"] if real else None,
        accuracy="modelled",
        remarks=["Ours has preambles, MAC headers and acknowledgements, but not the gaps."],
    )


def rows(evidence: Evidence) -> Iterator[Row]:
    column = TOTAL_COLUMNS[0]
    totals = published_handshakes(column)
    yield from _scaling(evidence, Device(totals[0].scheme, totals[0].part))
    for total in totals:
        device = Device(total.scheme, total.part)
        computing_ms = device.computing_ms(column)
        sending_ms = total.tx_ms * PAPER_KBPS / _WIFI_KBPS
        ours = device.handshake(evidence, "wifi", **_REAL_LINK)
        row = Row(
            table="Computing's share of the Wi-Fi handshake at a real rate",
            source="Section 5",
            row=device.name,
            unit="%",
            published=100 * computing_ms / (computing_ms + sending_ms),
            ours=100 * ours["crypto_ms"] / ours["total_ms"] if ours else None,
            better=None,
            remarks=[
                "The paper concludes that computing dominates. Published is worked out from its "
                "cycles and its transfer time scaled to 50 Mbit/s; ours runs over 802.11a at 54."
            ],
        )
        yield device.beside(row, ours, "cycles", "link")
