"""The Verilog designs, in Icarus Verilog, Verilator's linter and Yosys."""

import json
import random
import subprocess
from dataclasses import replace

import pytest
from cryptography.hazmat.primitives.ciphers.aead import AESCCM
from probes import shared_file

from featherbench_runner.fpga.design import BENCH, find_design
from featherbench_runner.kinds.common.vector import Vector, flip_bit
from featherbench_runner.studies.fpga_simulation import Frame, check_and_time, play_frames
from featherbench_runner.studies.fpga_synthesis import synthesise
from featherbench_runner.system.errors import CheckFailed
from featherbench_runner.system.files import write_files

either_engine = pytest.mark.parametrize(
    "engine", [find_design("aes128-ccm", n) for n in (1, 2)], ids=("one", "two")
)


def sealed(draw, message_bytes, ad_bytes, tag_bytes=8):
    key, nonce, ad, message = map(draw.randbytes, (16, 13, ad_bytes, message_bytes))
    return Vector(key, nonce, ad, message, AESCCM(key, tag_bytes).encrypt(nonce, message, ad))


def both_ways(vectors):
    return [Frame(vector, decrypt) for vector in vectors for decrypt in (False, True)]


@either_engine
def test_rfc_3610(engine):
    records = json.loads(shared_file("vectors/wifi/ccm-rfc3610.json").read_text())["vectors"]
    fields = [
        (r["key"], r["nonce"], r["aad"], r["plaintext"], r["ciphertext"] + r["tag"])
        for r in records
    ]
    assert len(play_frames(engine, both_ways(Vector(*map(bytes.fromhex, f)) for f in fields))) == 48


@either_engine
@pytest.mark.parametrize("stall_percent", [0, 50, 93])
def test_random_frames_survive_stalls_and_forgeries_are_refused(engine, stall_percent):
    draw = random.Random(stall_percent)
    lengths = [(draw.randrange(50), ad) for ad in (0, 1, 13, 14, 15, 16, 17, 30, 31)] + [
        (0, 0),
        (16, 22),
        (300, 260),
    ]
    vectors = [sealed(draw, *pair, draw.randrange(4, 17, 2)) for pair in lengths]
    forged = [
        replace(v, output=flip_bit(v.output, draw.randrange(len(v.output))), valid=False)
        for v in vectors
    ]
    played = play_frames(
        engine, both_ways(vectors) + [Frame(v, True) for v in forged], stall_percent
    )
    assert sum(frame.is_authentic for frame in played) == len(vectors)


@either_engine
def test_a_reset_at_any_cycle_leaves_the_next_frame_right(engine):
    draw, frames = random.Random(1), []
    for cycle in range(1, 40 if engine.cores == 2 else 62):
        frames += [Frame(sealed(draw, 17, 3), cycle % 2 == 0, cycle), Frame(sealed(draw, 3, 0))]
    played = play_frames(engine, frames)
    assert all(len(frame.cycles) < 3 for frame in played[::2])


@either_engine
def test_cycles_per_payload_block(engine):
    assert check_and_time(engine)[0] == 20 // engine.cores


def test_a_wrong_design_gives_no_figure():
    design = find_design("aes128")
    broken = {name: text.replace(b"8'h63", b"8'h62") for name, text in design.sources.items()}
    with pytest.raises(CheckFailed, match="differ from the known answers"):
        synthesise(replace(design, sources=broken), "xc3s")


def test_the_core_fits_the_papers_spartan_3_budget_and_claims_no_clock():
    found = synthesise(find_design("aes128"), "xc3s")
    assert (found.block_rams, found.cycles_per_block, found.fmax_mhz) == (10, 10, None)
    assert 500 < found.luts <= 962
    assert found.flip_flops >= 128


def test_the_core_routes_on_an_ecp5():
    found = synthesise(find_design("aes128"), "ecp5")
    assert 30 < found.fmax_mhz < 250
    assert found.mbps == pytest.approx(12.8 * found.fmax_mhz, abs=0.1)


@pytest.mark.parametrize(
    "design", [find_design("aes128"), *(find_design("aes128-ccm", n) for n in (1, 2))], ids=range(3)
)
def test_verilator_finds_nothing(design, tmp_path):
    write_files(tmp_path, {**design.sources, BENCH: design.bench})
    settings = [f"-G{name}={value}" for name, value in design.parameters.items()]
    for top in (
        ["-Wall", "--top-module", design.top],
        ["--timing", "--top-module", "bench", BENCH],
    ):
        command = ["verilator", "--lint-only", *top, *settings, *design.sources]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
