"""Mathur and Subbalakshmi: their two plots as ratios of cycles, and their other claims."""

import itertools
import math
from collections.abc import Iterator
from functools import partial

from featherbench_db.models import Json
from featherbench_runner.schemes.catalogue import find_scheme
from featherbench_runner.targets.core import Core
from featherbench_runner.targets.target import first_cores

from . import hd_security
from .evidence import Evidence
from .row import Row, keyed_cycles

_CLAIMED_SAVING = 40
HEADER_BYTES = 22
PAYLOADS = (16, 64, 256, 576, 1024, 1500, 2312)
_OUR_HD = "The paper leaves details of HD open, which we filled in. HD is broken: never use it."
_CYCLES = (
    "The paper measured energy on a 1.8 GHz Pentium 4 and a 233 MHz ARM board; ours is a ratio "
    "of cycles, without key set-up."
)


def _keystream(evidence: Evidence) -> Iterator[Row]:
    for core in first_cores():
        found = {
            name: evidence.figure(f"{name}/fast", core.name)
            for name in ("aes128", "hd", "rijndael256")
        }
        per_byte = {
            name: keyed_cycles(each) / find_scheme(name).sizes.output
            for name, each in found.items()
            if each
        }
        for name, result in found.items():
            yield Row(
                table="Per keystream byte",
                source="Figure 3 and Section V",
                row=f"{find_scheme(name).title}, {core.title}",
                unit="cycles",
                published=None,
                ours=per_byte.get(name),
                remarks=[
                    "The paper plots energy per byte, and its text gives no values. Its 256-bit "
                    "AES puts out 32 bytes a call, so it is the cipher that we call Rijndael-256."
                ],
            ).measured_by(result)
        is_known = {"hd", "aes128"} <= per_byte.keys()
        yield Row(
            table="HD's saving per keystream byte, against AES-128",
            source="Figure 3 and Section V",
            row=core.title,
            unit="%",
            published=_CLAIMED_SAVING,
            ours=100 * (1 - per_byte["hd"] / per_byte["aes128"]) if is_known else None,
            better=None,
            remarks=[_CYCLES, _OUR_HD],
        ).measured_by(found["hd"])


def _frame_figures(evidence: Evidence, core: Core, length: int) -> list[Json | None]:
    return [
        evidence.figure(f"{name}/fast", core.name, "encrypt", length, HEADER_BYTES)
        for name in ("aes128-ccm", "hd-ccm")
    ]


def _frame_saving(aes: Json | None, hd: Json | None) -> float | None:
    return 100 * (1 - keyed_cycles(hd) / keyed_cycles(aes)) if aes and hd else None


def _frames(evidence: Evidence) -> Iterator[Row]:
    for core, length in itertools.product(first_cores(), PAYLOADS):
        aes, hd = _frame_figures(evidence, core, length)
        yield Row(
            table="HD's saving per frame, against AES-CCMP",
            source="Figure 4 and Section VI",
            row=f"{length:,} bytes, {core.title}",
            unit="%",
            published=_CLAIMED_SAVING,
            ours=_frame_saving(aes, hd),
            tolerance=0.25,  # ours is of cycles, and on other processors
            better=None,
            remarks=[
                "The 40 % is not read from Figure 4. The paper measures it on the cipher alone, "
                "and its conclusion claims it for CCMP, where AES still computes the CBC-MAC.",
                _CYCLES,
                _OUR_HD,
            ],
        ).measured_by(hd)


def _costs(evidence: Evidence) -> Iterator[Row]:
    """What the paper says in words alone."""
    row = partial(Row, table="Other claims on cost", source="Sections I and III to VI", better=None)
    for core in first_cores():
        aes, hd, wide = (
            evidence.figure(f"{name}/fast", core.name) for name in ("aes128", "hd", "rijndael256")
        )
        for name, published, found in (
            ("HD", "slightly more", hd),
            ("Rijndael-256", "significantly more", wide),
        ):
            yield row(
                row=f"One call of {name} against one of AES-128, {core.title}",
                unit="% more cycles",
                published=published,
                ours=100 * (keyed_cycles(found) / keyed_cycles(aes) - 1) if found and aes else None,
                remarks=[_CYCLES],
            ).measured_by(found)
        aes, hd = _frame_figures(evidence, core, PAYLOADS[-1])
        long = _frame_saving(aes, hd)
        short = _frame_saving(*_frame_figures(evidence, core, PAYLOADS[0]))
        yield row(
            row=f"Saving on {PAYLOADS[-1]:,} bytes, less that on {PAYLOADS[0]}, {core.title}",
            unit="percentage points",
            published="significantly more",
            ours=None if long is None or short is None else long - short,
            remarks=["The paper says that HD saves more as frames grow.", _CYCLES],
        ).measured_by(hd)
        yield row(
            row=f"HD-CCMP's code against AES-CCMP's, {core.title}",
            unit="% more flash",
            published="not significantly more",
            ours=100 * (hd["flash_bytes"] / aes["flash_bytes"] - 1) if aes and hd else None,
            remarks=["Both are tuned for speed. HD-CCMP holds AES too, for its CBC-MAC."],
        ).measured_by(hd)
        yield row(
            row=f"HD-CCMP's key expansion against a {PAYLOADS[-1]:,}-byte frame, {core.title}",
            unit="% of its cycles",
            published="negligible",
            ours=100 * hd["setup_cycles"] / keyed_cycles(hd) if hd else None,
            remarks=["It is done once a session."],
        ).measured_by(hd)


def _calls() -> Iterator[Row]:
    aes, hd = (find_scheme(name).sizes.output for name in ("aes128", "hd"))
    payload = PAYLOADS[-1]
    stream = payload + find_scheme("aes128-ccm").sizes.output
    # CCM's first block, the header after its two bytes of length, and the payload.
    cbc_mac = 1 + math.ceil((2 + HEADER_BYTES) / aes) + math.ceil(payload / aes)
    for what, shared, remark in (
        ("Counter mode alone", 0, "Ours is worked out with the paper's own formulas."),
        ("With the CBC-MAC", cbc_mac, "The paper's count leaves out the CBC-MAC, which stays AES."),
    ):
        yield Row(
            table="HD-CCMP's cipher calls, as a share of AES-CCMP's",
            source="Sections I and III-B",
            row=f"{what}, {payload:,} bytes",
            unit="%",
            published=50,
            ours=100 * (shared + math.ceil(stream / hd)) / (shared + math.ceil(stream / aes)),
            better=None,
            remarks=[remark],
        )


def _sizes() -> Iterator[Row]:
    hd, ccm = (find_scheme(name).sizes for name in ("hd", "aes128-ccm"))
    length_bytes = 15 - ccm.nonce
    too_long = (
        "The paper counts the blocks that the counter can number. CCM also writes the payload's "
        "length in 16 bits, which is the lower limit. Either is ample for 802.11."
    )
    for what, unit, published, ours, remarks in (
        ("HD's input", "bits", 128, 8 * hd.block, []),
        ("HD's output", "bits", 288, 8 * hd.output, []),
        ("HD's key", "bits", 288, 8 * hd.key, []),
        ("CCMP's MIC", "bits", 64, 8 * ccm.output, []),
        ("CCMP's block counter", "bits", 16, 8 * length_bytes, []),
        ("CCMP's longest payload", "bytes", 1_048_576, 256**length_bytes - 1, [too_long]),
    ):
        yield Row(
            table="Sizes in HD and CCMP",
            source="Sections II and III",
            tolerance=0,
            row=what,
            unit=unit,
            published=published,
            ours=ours,
            better=None,
            remarks=remarks,
        )


def rows(evidence: Evidence) -> Iterator[Row]:
    yield from _keystream(evidence)
    yield from _frames(evidence)
    yield from hd_security.rows()
    yield from sorted(_costs(evidence), key=lambda row: row.row)
    yield from _calls()
    yield from _sizes()
