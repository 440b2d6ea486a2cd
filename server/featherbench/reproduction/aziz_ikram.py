"""Aziz and Ikram: their AES core, the CCM that it implies, and their comparison."""

from collections.abc import Iterator

from featherbench_db.models import Json
from featherbench_db.published import published_designs
from featherbench_runner.hardware.design import find_design
from featherbench_runner.program import digest_of

from ..jobs.synthesising import SYNTHESIS, SynthesisRequest, plan_synthesis
from .evidence import Evidence
from .row import Row

_CYCLES_PER_BLOCK = 11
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


def rows(evidence: Evidence) -> Iterator[Row]:
    *others, theirs = published_designs()
    spartan = _synthesis(evidence, SynthesisRequest(scheme="aes128", family="xc3s"))
    ecp5 = _synthesis(evidence, SynthesisRequest(scheme="aes128", family="ecp5"))
    engine = _synthesis(evidence, SynthesisRequest(scheme="aes128-ccm", family="xc3s"))
    for name, unit, published, found, key, remarks in (
        ("Logic on the Spartan-3", "LUTs", 2 * theirs.slices, spartan, "luts", [_SLICES]),
        ("Block RAMs on the Spartan-3", "block RAMs", theirs.block_rams, spartan, "block_rams", []),
        ("One AES block", "cycles", _CYCLES_PER_BLOCK, spartan, "cycles_per_block", []),
        (
            "One block of CCM payload, on one core",
            "cycles",
            2 * _CYCLES_PER_BLOCK,
            engine,
            "cycles_per_block",
            ["Implied by the paper, which builds the AES core only."],
        ),
        ("Clock", "MHz", theirs.mhz, ecp5, "fmax_mhz", [_OTHER_CHIP]),
        ("One AES pass", "Mbit/s", theirs.mbps, ecp5, "mbps", [_OTHER_CHIP, *theirs.remarks]),
    ):
        yield Row(
            table="The AES core",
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
    for design in (*others, theirs):
        is_known = design.mbps is not None
        yield Row(
            table="The comparison: throughput per slice, worked out again",
            row=f"{design.design}, {design.device}: {design.slices:,} slices",
            unit="Mbit/s a slice",
            published=design.mbps_per_slice,
            ours=(design.mbps or 0) / design.slices if is_known else "none published",
            accuracy="published",
            better=None,
            remarks=[
                "From the published rate and area. These are others' designs, on four different "
                "chips."
            ],
        )
