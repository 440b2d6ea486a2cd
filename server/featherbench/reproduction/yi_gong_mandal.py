"""Yi, Gong and Mandal: the ciphers' tables, the comparison with AES and the bit-error formula."""

import math
from collections.abc import Iterator
from statistics import NormalDist

from featherbench_db.models import Json
from featherbench_db.published import PublishedFigure, published_figures
from featherbench_runner.catalogue import find_scheme
from featherbench_runner.parts import parts
from featherbench_runner.radio import native, sweep

from ..jobs.radio import RADIO_SWEEP, SweepRequest, plan_sweep
from . import handshakes
from .evidence import Evidence
from .row import Row, keyed_cycles

_CLOCK_KHZ = 16_000
_STATE_BITS = {"ace": 320, "spix": 256, "wage": 259}
_DATA_LIMIT = {"ace": "2^124", "spix": "2^60", "wage": "2^60"}
_RAM_BYTES = {"atmega128": 4448, "msp430f2013": 128, "msp430f2370": 2048, "lm3s9d96": 131_072}
_TABLE_OF_OPERATION = {
    "permutation": "Permutations",
    "encrypt": "Authenticated encryption",
    "hash": "Hashing",
    "kdf": "KDF and MIC",
    "mic": "KDF and MIC",
}
_AES_KBITS = {"ref": ("C", 162.88), "fast": ("assembly", 698.74)}
_CLAIMED = "The data limit is the designers' claim, which we repeat; the slides give other limits."
_SWEEP = SweepRequest(rate="qpsk", bytes=92, frames=2000, snr_db=[6, 8, 10])


def _parameters() -> Iterator[Row]:
    for name, state_bits in _STATE_BITS.items():
        scheme = find_scheme(name)
        sizes = scheme.sizes
        for what, published, ours in (
            ("state", state_bits, sizes.state * sizes.cell_bits),
            ("key", 128, 8 * sizes.key),
            ("tag", 128, 8 * sizes.output),
            ("data per key", _DATA_LIMIT[name], (scheme.data_limit or "").split()[0]),
        ):
            remarks = [_CLAIMED] if isinstance(published, str) else []
            yield Row(
                table="Parameters",
                row=f"{scheme.title}, {what}",
                unit="bits",
                published=published,
                ours=ours,
                better=None,
                remarks=remarks,
            )
    for name, published in _RAM_BYTES.items():
        part = parts()[name]
        remarks = ["The vendor's files give less than the paper does."] * (
            part.ram_bytes != published
        )
        yield Row(
            table="Parameters",
            row=f"{part.title}, RAM",
            unit="bytes",
            published=published,
            ours=part.ram_bytes,
            better=None,
            remarks=remarks,
        )


def _describe(figure: PublishedFigure) -> str:
    words = [
        find_scheme(figure.scheme).title,
        figure.operation.upper() if figure.operation in ("kdf", "mic") else "",
    ]
    lengths = f", {figure.message_bytes} bytes" if figure.message_bytes else ""
    lengths += f" and {figure.ad_bytes} of associated data" if figure.ad_bytes else ""
    source = " (slides)" if figure.source == "slides" else ""
    return f"{' '.join(filter(None, words))}{lengths}, {parts()[figure.part].title}{source}"


def _kbits(bits: int, cycles: int) -> float:
    return bits * _CLOCK_KHZ / cycles


def _cipher_rows(evidence: Evidence, figure: PublishedFigure) -> Iterator[Row]:
    point = (figure.target, figure.operation, figure.message_bytes or 0, figure.ad_bytes)
    fast, small = (evidence.figure(f"{figure.scheme}/{name}", *point) for name in ("fast", "small"))
    on_ram = [remark for remark in figure.remarks if "RAM" in remark]
    others = [remark for remark in figure.remarks if remark not in on_ram]
    if figure.part == "msp430f2013":
        others.append(
            "Our `fast` code is for the same core, but too large for the F2013's 2 kB of flash."
        )
    if figure.operation == "permutation":
        others.append(
            "Ours takes and leaves the state in the specification's layout, and pays for "
            "converting it."
        )
    table = _TABLE_OF_OPERATION[figure.operation]

    def row(heading: str, unit: str, name: str, remarks: list[str]) -> Row:
        return Row(
            table=f"{table}: {heading}",
            row=_describe(figure),
            unit=unit,
            published=getattr(figure, name),
            ours=fast[name] if fast else None,
            small=small[name] if small else None,
            remarks=remarks,
            is_comparable=name != "ram_bytes",
        ).measured_by(fast)

    trade = "`fast` spends flash on speed; `small` is the one to hold against the paper's size."
    both = ["Ours includes decryption."] * (figure.operation == "encrypt")
    yield row("cycles", "cycles", "cycles", others)
    yield row("flash", "bytes", "flash_bytes", [trade, *both])
    yield row("RAM", "bytes", "ram_bytes", on_ram)
    if figure.operation in ("permutation", "encrypt", "hash"):
        bits = 8 * (figure.message_bytes or 0) or _STATE_BITS[figure.scheme]
        yield Row(
            table=f"{table}: throughput at 16 MHz",
            row=_describe(figure),
            unit="kbit/s",
            published=_kbits(bits, figure.cycles),
            ours=_kbits(bits, fast["cycles"]) if fast else None,
            small=_kbits(bits, small["cycles"]) if small else None,
            better="higher",
            remarks=[
                "Bits times the clock over cycles, as the paper defines it; a permutation counts "
                "its state's width.",
                *others,
            ],
        ).measured_by(fast)


def _unpublished_ace(evidence: Evidence) -> Row:
    fast, small = (
        evidence.figure(f"ace/{name}", "atmega128", "encrypt", 128) for name in ("fast", "small")
    )
    return Row(
        table="Authenticated encryption: cycles",
        row="ACE, 128 bytes, ATmega128",
        unit="cycles",
        published=None,
        ours=fast["cycles"] if fast else None,
        small=small["cycles"] if small else None,
        remarks=["The paper has no ACE on this chip."],
    ).measured_by(fast)


def _beside_aes(evidence: Evidence) -> Iterator[Row]:
    table = "Beside AES-128 on an 8-bit AVR at 16 MHz"
    for implementation, (language, published) in _AES_KBITS.items():
        found = evidence.figure(f"aes128/{implementation}", "atmega128")
        remarks = ["The paper quotes these from other work. Ours is one block without key set-up."]
        remarks += ["Our C is written to be read, not for speed."] * (implementation == "ref")
        ours = _kbits(128, keyed_cycles(found)) if found else None
        yield Row(
            table=table,
            row=f"AES-128 in {language}",
            unit="kbit/s",
            published=published,
            ours=ours,
            better="higher",
            remarks=remarks,
        ).measured_by(found)
    for figure in published_figures():
        if (figure.operation, figure.target) == ("permutation", "atmega128"):
            bits, found = (
                _STATE_BITS[figure.scheme],
                evidence.figure(f"{figure.scheme}/fast", "atmega128", "permutation"),
            )
            yield Row(
                table=table,
                row=f"{find_scheme(figure.scheme).title} permutation",
                unit="kbit/s",
                published=_kbits(bits, figure.cycles),
                ours=_kbits(bits, found["cycles"]) if found else None,
                better="higher",
                remarks=[
                    "This counts the whole state, though a call takes in only 64 bits of data."
                ],
            ).measured_by(found)


def _bit_errors(evidence: Evidence) -> Iterator[Row]:
    if not native.is_built():
        return
    conditions, normal = _SWEEP.conditions().model_dump(), NormalDist()
    stored = [
        each["point"] for each in evidence.reports(RADIO_SWEEP) if each["conditions"] == conditions
    ]
    points: dict[float, Json] = {
        p["snr_db"]: p for p in stored if p["modem_digest"] == native.source_digest()
    }
    for snr_db, unit in zip(_SWEEP.snr_db, plan_sweep(_SWEEP).units, strict=True):
        if snr_db not in points:
            evidence.needs(unit)
        ideal = sweep.ideal_raw_ber(_SWEEP.profile(), snr_db)
        eb_over_n0 = normal.inv_cdf(ideal) ** 2 / 2
        printed = normal.cdf(-math.sqrt(4 * eb_over_n0 * math.sin(math.pi / 4)))
        yield Row(
            table="The bit-error formula, for QPSK",
            row=f"SNR {snr_db:g} dB, which is Eb/N0 {10 * math.log10(eb_over_n0):.1f} dB",
            unit="errors a bit",
            published=printed,
            ours=points[snr_db]["raw_ber"] if snr_db in points else None,
            implementation="our modem",
            accuracy="simulated",
            better=None,
            remarks=[
                "Equation (2) as our copy of the paper has it, with the sine under the root. The "
                "usual form has it outside.",
                f"The usual form gives {ideal:.2g} here, for a receiver that knows timing and "
                "channel. Ours must find both.",
            ],
        )


def rows(evidence: Evidence) -> Iterator[Row]:
    yield from _parameters()
    figures = [figure for figure in published_figures() if figure.paper == "yi-gong-mandal"]
    for operation in _TABLE_OF_OPERATION:
        for figure in (each for each in figures if each.operation == operation):
            yield from _cipher_rows(evidence, figure)
    yield _unpublished_ace(evidence)
    yield from handshakes.rows(evidence)
    yield from _beside_aes(evidence)
    yield from _bit_errors(evidence)
