"""Aziz and Ikram: their AES core, the CCM that it implies, and their comparison."""

from collections.abc import Iterator
from typing import Literal

from featherbench_db.models import Json
from featherbench_db.published import PublishedDesign, published_designs
from featherbench_runner.fpga.design import find_design
from featherbench_runner.system.files import digest_of

from ..jobs.synthesising import SYNTHESIS, SynthesisRequest, plan_synthesis
from .evidence import Evidence
from .row import Row

_CYCLES_PER_BLOCK = 11
_FAMILIES: tuple[Literal["xc3s", "ecp5"], ...] = ("xc3s", "ecp5")
_LINK_RATES = {"802.11g": 54, "Super G": 108, "802.11n": 500}
_OTHER_CHIP = (
    "Ours is routed for a Lattice ECP5, since no open tool times a Spartan-3. The chips differ, "
    "so there is no ratio."
)
_SLICES = (
    "The paper's slices hold two LUTs each. Ours is Yosys's count of cells, which are not packed "
    "into slices."
)


def _synthesis(evidence: Evidence, request: SynthesisRequest) -> Json:
    digest = digest_of(find_design(request.scheme, request.cores).sources)
    wanted = {"family": request.family, "cores": request.cores, "source_digest": digest}
    for found in evidence.reports(SYNTHESIS, request.scheme):
        if wanted.items() <= found.items():
            return found
    evidence.needs(*plan_synthesis(request).units)
    return {}


def _core(evidence: Evidence, theirs: PublishedDesign) -> Iterator[Row]:
    core, routed_core, engine, routed_engine = (
        _synthesis(evidence, SynthesisRequest(scheme=scheme, family=family))
        for scheme in ("aes128", "aes128-ccm")
        for family in _FAMILIES
    )
    implied = "Implied by the paper, which builds the AES core only."
    cycles, ccm_mbps = _CYCLES_PER_BLOCK, (theirs.mbps or 0) / 2
    for name, unit, published, found, key, remarks in (
        ("Logic on the Spartan-3", "LUTs", 2 * theirs.slices, core, "luts", [_SLICES]),
        ("Block RAMs on the Spartan-3", "block RAMs", theirs.block_rams, core, "block_rams", []),
        ("One AES block", "cycles", cycles, core, "cycles_per_block", []),
        (
            "One block of CCM payload, on one core",
            *("cycles", 2 * cycles, engine, "cycles_per_block", [implied]),
        ),
        ("Clock", "MHz", theirs.mhz, routed_core, "fmax_mhz", [_OTHER_CHIP]),
        (
            "One AES pass",
            "Mbit/s",
            theirs.mbps,
            routed_core,
            "mbps",
            [_OTHER_CHIP, *theirs.remarks],
        ),
        (
            "CCM payload, on one core",
            *("Mbit/s", ccm_mbps, routed_engine, "mbps", [_OTHER_CHIP, implied, *theirs.remarks]),
        ),
    ):
        yield Row(
            table="The AES core",
            source="Sections 5 and 6",
            row=name,
            unit=unit,
            published=published,
            ours=found.get(key),
            implementation=f"{found['scheme']}/verilog" if found else "",
            accuracy="simulated" if unit == "cycles" else "synthesised",
            better="higher" if _OTHER_CHIP in remarks else "lower",
            remarks=remarks,
            is_comparable=_OTHER_CHIP not in remarks,
        )
    our_mbps = routed_engine.get("mbps")
    for standard, mbps in _LINK_RATES.items():
        yield Row(
            table="Does CCMP keep up with the link?",
            source="Section 7",
            row=f"{standard}, {mbps} Mbit/s",
            published="yes",
            ours=None if our_mbps is None else "yes" if our_mbps >= mbps else "no",
            implementation="aes128-ccm/verilog, one core on the ECP5",
            accuracy="synthesised",
            better=None,
            remarks=["By the payload's rate, without the blocks of each frame's header and tag."],
        )


def _comparison(designs: list[PublishedDesign]) -> Iterator[Row]:
    for design in designs:
        facts = [
            f"{value:,g} {unit}"
            for value, unit in (
                (design.slices, "slices"),
                (design.block_rams, "block RAMs"),
                (design.mhz, "MHz"),
                (design.mbps, "Mbit/s"),
            )
            if value is not None
        ]
        yield Row(
            table="The comparison: throughput per slice, worked out again",
            source="Table 1",
            row=f"{design.design}, {design.device}: {', '.join(facts)}",
            unit="Mbit/s a slice",
            published=design.mbps_per_slice,
            ours="none published" if design.mbps is None else design.mbps / design.slices,
            accuracy="published",
            better=None,
            remarks=[
                "From the published rate and area. The chips differ, and a slice count leaves out "
                "the block RAMs. We have no figure in slices.",
                *design.remarks,
            ],
        )


def rows(evidence: Evidence) -> Iterator[Row]:
    designs = published_designs()
    yield from _core(evidence, designs[-1])
    yield from _comparison(designs)
