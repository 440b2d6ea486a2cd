"""Yi, Gong and Mandal's handshake tables: their totals checked, replayed and set beside ours."""

from collections.abc import Iterator
from dataclasses import dataclass

from featherbench_db.models import Json
from featherbench_db.published import published_figures, table
from featherbench_runner.catalogue import find_scheme
from featherbench_runner.handshake.replay import replay
from featherbench_runner.parts import parts
from featherbench_runner.radio import native

from ..jobs.handshaking import HandshakeRequest
from .evidence import Evidence
from .row import Row

_CLOCK_KHZ = 16_000
_LINK_KBITS, _WIFI_KBITS = 16.82, 50_000
_USRP_FRAME_BYTES, _QUOTED_TX_MS, _QUOTED_SCALED_MS = 1472, 700, 0.235
_OTHER_LINK = (
    "Not the same link: ours sends only the messages' bytes, at the paper's 16.82 kbit/s. The "
    "paper's time includes whole USRP frames, so most of this ratio is the link, not the cipher."
)
_PART_REMARKS = {
    "msp430f2013": "Our handshake runs on the same core, but does not fit the F2013's memory.",
    "msp430f2370": "The paper labels this row F2013, whose flash cannot hold WAGE.",
}


@dataclass(frozen=True)
class _Total:
    """A published column, and the sum of the paper's own figures that gives it."""

    title: str
    protocol: str
    column: str
    transfers: int
    mics: int
    remark: str

    @property
    def formula(self) -> str:
        return f"{self.transfers} tx + 2 KDF + {self.mics} MIC"


_TOTALS = (
    _Total(
        "Wi-Fi handshake (slides)",
        "wifi",
        "wifi_auth_ms_slides",
        1,
        3,
        "The slides count three MICs, though the two ends compute six.",
    ),
    _Total(
        "Wi-Fi handshake",
        "wifi",
        "wifi_auth_ms_paper",
        4,
        6,
        "The paper's text counts the transfer time once; its table adds up only with four.",
    ),
    _Total(
        "CoAP handshake",
        "coap",
        "coap_auth_ms",
        6,
        6,
        "The paper prints seconds under a heading in milliseconds, and its table adds up only with "
        "six transfer times. It names two hashes but not their input, so they are left out.",
    ),
)


@dataclass(frozen=True)
class _Device:
    """A row of the paper's tables."""

    printed: dict[str, str]
    name: str
    target: str
    kdf_cycles: int
    mic_cycles: int
    remarks: list[str]

    def transfer_ms(self, protocol: str) -> float:
        return float(self.printed[f"{protocol}_tx_ms"])

    def computing_ms(self, mics: int) -> float:
        return (2 * self.kdf_cycles + mics * self.mic_cycles) / _CLOCK_KHZ


def _devices() -> Iterator[_Device]:
    for printed in table("yi-gong-mandal-handshakes"):
        scheme, part = printed["scheme"], printed["target"]
        own = {f.operation: f for f in published_figures() if (f.scheme, f.part) == (scheme, part)}
        yield _Device(
            printed,
            f"{find_scheme(scheme).title}, {parts()[part].title}",
            own["kdf"].target,
            own["kdf"].cycles,
            own["mic"].cycles,
            [_PART_REMARKS[part]] if part in _PART_REMARKS else [],
        )


def _ours(evidence: Evidence, device: _Device, protocol: str) -> Json | None:
    scheme = f"{device.printed['scheme']}/fast"
    request = HandshakeRequest(protocol=protocol, scheme=scheme, target=device.target)
    return evidence.handshake(request) if native.is_built() else None


def _beside(row: Row, device: _Device, ours: Json | None) -> Row:
    if ours:
        row.implementation = f"{ours['scheme']}/{ours['ends'][0]['implementation']}"
        row.accuracy = "modelled"
    row.remarks += device.remarks
    return row


def _totals(evidence: Evidence, total: _Total, devices: list[_Device]) -> Iterator[Row]:
    for device in devices:
        ours = _ours(evidence, device, total.protocol)
        row = Row(
            table=f"{total.title}: total at 16 MHz",
            row=device.name,
            unit="ms",
            published=float(device.printed[total.column]),
            ours=ours["total_ms"] if ours else None,
            better=None,
            remarks=[_OTHER_LINK, total.remark],
        )
        yield _beside(row, device, ours)
    for device in devices:
        transfers_ms = total.transfers * device.transfer_ms(total.protocol)
        yield Row(
            table=f"{total.title}: the total from the paper's own figures",
            row=device.name,
            unit="ms",
            published=float(device.printed[total.column]),
            ours=transfers_ms + device.computing_ms(total.mics),
            implementation=total.formula,
            accuracy="published",
            better=None,
            remarks=[total.remark, *device.remarks],
        )


def _parts_of(evidence: Evidence, total: _Total, devices: list[_Device]) -> Iterator[Row]:
    for device in devices:
        replayed = replay(total.protocol, device.kdf_cycles, device.mic_cycles)
        yield Row(
            table=f"{total.title}: the published cycles through our timeline",
            row=device.name,
            unit="ms",
            published=float(device.printed[total.column]),
            ours=replayed.total_ms,
            implementation="the paper's cycles, our link",
            accuracy="modelled",
            better=None,
            remarks=["The cycles are the paper's, so this ratio is the link alone."],
        )
    for device in devices:
        ours = _ours(evidence, device, total.protocol)
        row = Row(
            table=f"{total.title}: computing alone, both ends",
            row=device.name,
            unit="ms",
            published=device.computing_ms(total.mics),
            ours=ours["crypto_ms"] if ours else None,
            remarks=[
                "Published is two KDFs and six MICs at the slides' cycles. Ours adds the padding "
                "blocks and the protocol's own logic."
            ],
        )
        yield _beside(row, device, ours)


def _link(evidence: Evidence, device: _Device) -> Iterator[Row]:
    ours, title = _ours(evidence, device, "wifi"), "The link, and its scaling to a real Wi-Fi rate"
    scale = _LINK_KBITS / _WIFI_KBITS
    as_printed = {
        "One 1,472-byte USRP frame at 16.82 kbit/s": (
            _QUOTED_TX_MS,
            8 * _USRP_FRAME_BYTES / _LINK_KBITS,
        ),
        "That transfer time at 50 Mbit/s": (_QUOTED_SCALED_MS, _QUOTED_TX_MS * scale),
    }
    for name, (published, worked_out) in as_printed.items():
        yield Row(
            table=title,
            row=name,
            unit="ms",
            published=published,
            ours=worked_out,
            accuracy="published",
            better=None,
        )
    for rate, published, factor in (
        ("16.82 kbit/s", _QUOTED_TX_MS, 1.0),
        ("50 Mbit/s", _QUOTED_SCALED_MS, scale),
    ):
        yield Row(
            table=title,
            row=f"The four 96-byte messages alone at {rate}",
            unit="ms",
            published=published,
            ours=ours["air_ms"] * factor if ours else None,
            accuracy="modelled",
            better=None,
            remarks=["Scaling by the rate leaves out preambles, gaps and acknowledgements."],
        )


def rows(evidence: Evidence) -> Iterator[Row]:
    devices = list(_devices())
    slides, wifi, coap = _TOTALS
    yield from _totals(evidence, slides, devices)
    for total in (wifi, coap):
        yield from _totals(evidence, total, devices)
        yield from _parts_of(evidence, total, devices)
    yield from _link(evidence, devices[0])
