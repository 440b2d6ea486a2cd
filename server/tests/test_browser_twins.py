"""What the dashboard computes too. `web/src/twins.test.ts` reads the same files of cases."""

import contextlib
import hashlib
import json
from dataclasses import replace
from typing import Any

import pytest

from featherbench.jobs.radio import SweepRequest
from featherbench.reproduction.row import keyed_cycles
from featherbench.reproduction.yi_gong_mandal.ciphers import _kbits
from featherbench_db.published.boards import OUTLIER_PERCENT
from featherbench_runner.building.program import Sizes
from featherbench_runner.checking.subject import MAX_INPUT_BYTES
from featherbench_runner.handshake.energy import energy_of
from featherbench_runner.handshake.result import Span
from featherbench_runner.kinds import find_kind
from featherbench_runner.kinds.common.vector import Starts
from featherbench_runner.kinds.files import vector_file
from featherbench_runner.radio.airtime import ack_profile
from featherbench_runner.radio.recording import open_recording
from featherbench_runner.radio.waveform import RATES, WIFI, Waveform
from featherbench_runner.submissions import archive
from featherbench_runner.system.errors import BadInput
from featherbench_runner.system.paths import asset
from featherbench_runner.targets import parts


def _cases(subject: str) -> Any:
    return json.loads(asset(f"firmware-runner/tests/{subject}_cases.json").read_text())


def _each(cases: list[dict[str, Any]]) -> pytest.MarkDecorator:
    return pytest.mark.parametrize("case", cases, ids=lambda case: case.get("name") or case["why"])


KNOWN, COST, FIT, RADIO, LIMITS = map(_cases, ("known_answer", "cost", "fit", "radio", "limit"))
SOME_PART = next(iter(parts.parts().values()))


@_each(KNOWN["cases"])
def test_known_answer_text(case):
    kind, output = find_kind(case["kind"]), bytes.fromhex(KNOWN["output"])
    inputs = kind.known_answer_inputs(Sizes(**case["sizes"]), Starts(**case["starts"]))
    text = kind.layout.text(replace(vector, output=output) for vector in inputs)
    assert len(inputs) == case["records"]
    assert [sample for sample in case["samples"] if sample not in text] == []
    assert hashlib.sha256(text.encode()).hexdigest() == case["sha256"]


@_each(COST["energy"])
def test_energy(case):
    ms = case["cycles"] / case["mhz"] / 1000
    work = Span(
        kind="compute",
        role="client",
        phase="handshake",
        label="",
        start_ms=0,
        duration_ms=ms,
        basis="exact",
        cycles=case["cycles"],
    )
    energy = energy_of(replace(SOME_PART, **case["part"]), "client", [work], ms, case["mhz"])
    assert energy.processor_uj == pytest.approx(case["microjoules"])


@_each(COST["throughput_at_16_mhz"])
def test_throughput(case):
    assert _kbits(8 * case["message_bytes"], case["cycles"]) == pytest.approx(case["kbits"])


@_each(COST["without_setup"])
def test_cycles_without_setup(case):
    assert keyed_cycles(case) == case["keyed"]


@_each(FIT["cases"])
def test_fit_to_a_part(case, monkeypatch):
    part, figure = replace(SOME_PART, **FIT["part"]), case["figure"]
    monkeypatch.setattr(parts, "parts", lambda: {part.name: part})
    flash = figure["flash_bytes"] + figure["startup_bytes"]
    ram = figure["ram_bytes"] + figure["buffer_bytes"]
    [fit] = parts.fit_parts(part.target, flash, ram, message_bytes=0, message_copies=0)
    assert (fit.flash_needed, fit.ram_needed) == (case["flash"], case["ram"])
    assert fit.fits == case["fits"]


def test_rates_and_their_acks():
    assert {phy: list(rates) for phy, rates in RATES.items()} == RADIO["rates"]
    acks = {rate: ack_profile(Waveform(WIFI, rate)).rate for rate in RATES[WIFI]}
    assert acks == RADIO["ack_rates"]


@pytest.mark.parametrize(("name", "sample_type"), RADIO["raw_files"].items())
def test_a_raw_files_name_tells_its_sample_type(name, sample_type, tmp_path):
    (tmp_path / name).write_bytes(bytes(8))
    if sample_type:
        with open_recording(tmp_path / name) as recording:
            assert recording.sample_type == sample_type
    else:
        with pytest.raises(BadInput, match="type is unknown"), open_recording(tmp_path / name):
            pass


@pytest.mark.parametrize("name", RADIO["archives"])
def test_an_archive_is_known_by_its_name(name, tmp_path):
    (tmp_path / name).write_text("no tar " * 100)
    with pytest.raises(BadInput, match="not a whole SigMF"), open_recording(tmp_path / name):
        pass


def _sweep_bytes(phy):
    taken = []
    for length in (*range(10), *range(4085, 4100)):
        with contextlib.suppress(BadInput, ValueError):
            taken.append(SweepRequest(phy=phy, bytes=length, snr_db=[0]).conditions().bytes)
    return {"least": taken[0], "most": taken[-1]}


def test_limits():
    ours = {
        "input_bytes": MAX_INPUT_BYTES,
        "vector_file_bytes": vector_file.MAX_BYTES,
        "upload_bytes": archive.MAX_PACKED_BYTES,
        "upload_files": archive.MAX_FILES,
        "sweep_points": SweepRequest.model_json_schema()["properties"]["snr_db"]["maxItems"],
        "sweep_bytes": {phy: _sweep_bytes(phy) for phy in RATES},
    }
    assert ours == {name: limit for name, limit in LIMITS.items() if name != "about"}


def test_the_chips_page_has_the_same_threshold_for_an_outlier():
    text = asset("web/src/pages/chips/check.ts").read_text()
    assert f"OUTLIER_PERCENT = {OUTLIER_PERCENT};" in text
