"""Handshakes between cores: the timeline, the links, the checks and the exports."""

import json
import struct
import subprocess
from dataclasses import replace

import numpy as np
import pytest

from featherbench_runner.building.build import build
from featherbench_runner.building.toolchain import Toolchain
from featherbench_runner.checking.subject import BuiltIn
from featherbench_runner.handshake.captures import capture, recording
from featherbench_runner.handshake.device_end import ENTRIES
from featherbench_runner.handshake.links import find_link
from featherbench_runner.handshake.lwc import FourWay, SixWay
from featherbench_runner.handshake.protocol import Choices
from featherbench_runner.handshake.replay import replay
from featherbench_runner.handshake.run import Conditions, run_handshake
from featherbench_runner.radio import PAPER, decode
from featherbench_runner.schemes.catalogue import find_scheme
from featherbench_runner.system.errors import CheckFailed
from featherbench_runner.targets.core import find_core

SPIX = Choices(scheme=lambda core: BuiltIn(find_scheme("spix"), "fast"))
FRAME_MS = 768 / 16.82


def shake(protocol, link=("paper",), server="msp430", **conditions):
    targets = {"client": "msp430", "server": server}
    toolchains = {role: Toolchain.choose(find_core(name)) for role, name in targets.items()}
    return run_handshake(
        protocol, Conditions(toolchains=toolchains, link=find_link(*link), **conditions)
    )


@pytest.mark.parametrize(("kind", "frames"), [(FourWay, 4), (SixWay, 6)])
def test_a_clean_run_costs_two_kdfs_six_mics_and_its_frames(kind, frames):
    result = shake(kind(SPIX))
    assert (result.established, result.retransmissions, result.records_opened) == (True, 0, 2)
    assert [int(message.name[0]) for message in result.messages] == list(range(1, frames + 1))
    assert result.air_ms == pytest.approx(frames * FRAME_MS)
    cost = {each.name: each.cycles for each in result.ends[0].costs}
    bare = replay(kind.name, cost["KDF"], cost["MIC of 16 bytes"], cost.get("MIC of 32 bytes"))
    # What is left is the state machines' own work.
    assert bare.crypto_ms < result.crypto_ms < 1.1 * bare.crypto_ms
    assert bare.total_ms < result.total_ms <= result.crypto_ms + result.air_ms
    assert shake(kind(SPIX)) == result


def test_the_small_avr_code_still_reaches_its_routines_beside_a_protocol():
    small = Choices(scheme=lambda core: BuiltIn(find_scheme("wage"), "small"))
    toolchain = Toolchain.choose(find_core("atmega128"))
    assert build(SixWay(small).program(toolchain.core), toolchain, ENTRIES).flash_bytes > 4096


def test_replayed_cycles_add_up_as_the_sides_work_in_turn():
    wifi, coap = replay("wifi", 16_000, 32_000), replay("coap", 16_000, 32_000, 48_000)
    assert (wifi.crypto_ms, wifi.total_ms) == pytest.approx((14, 14 + 4 * FRAME_MS))
    assert (coap.crypto_ms, coap.total_ms) == pytest.approx((18, 18 + 6 * FRAME_MS))
    assert replay("wifi", 16_000, 32_000, frame_ms=700).total_ms == pytest.approx(14 + 4 * 700)


def test_two_different_cores_shake_hands_over_80211a():
    result = shake(FourWay(SPIX), ("80211a", "54"), server="cortex-m3")
    assert result.established
    spans = [span for span in result.timeline if span.phase == "handshake"]
    bases = {(span.role, span.basis) for span in spans if span.kind == "compute"}
    assert bases == {("client", "exact"), ("server", "modelled")}
    first = [span for span in spans if span.message == 0 and span.kind != "compute"]
    difs, frame, sifs, ack = (round(1000 * span.duration_ms) for span in first)
    # 132 bytes fill 5 symbols at 54 Mbit/s, and an ACK 2 at 24; the preamble and SIGNAL take 20 us.
    assert (frame, sifs, ack) == (40, 16, 28)
    assert difs in range(34, 34 + 16 * 9, 9)
    starts = [span.start_ms for span in result.timeline if span.kind == "air"]
    assert [message.sent_ms for message in (*result.messages, *result.records)] == starts
    seconds, microseconds = struct.unpack_from("<2I", capture(FourWay(SPIX), result), 24)
    assert (seconds, microseconds) == (0, round(1000 * starts[0]))


def test_energy_follows_from_cycles_and_radio_time():
    result = shake(FourWay(SPIX))
    client = result.ends[0]
    assert client.energy.processor_uj == pytest.approx(client.cycles * 0.594e-3)
    listening_ms = result.total_ms - 2 * FRAME_MS - client.cycles / 16_000
    assert client.energy.radio_uj == pytest.approx(3.3 * (140 * 2 * FRAME_MS + 56 * listening_ms))


@pytest.mark.parametrize("kind", [FourWay, SixWay])
@pytest.mark.parametrize(
    ("conditions", "cause"),
    [({"wrong_key": True}, "MIC or tag is wrong"), ({"snrs_db": [-20]}, "13 of 13 messages")],
)
def test_a_wrong_key_or_a_dead_channel_ends_with_its_reason(kind, conditions, cause):
    result = shake(kind(SPIX), **conditions)
    assert (result.established, result.records, result.data_ms) == (False, (), None)
    assert "gave up" in result.reason
    assert cause in result.reason
    said = [result.reason, *(span.refusal or "" for span in result.timeline)]
    assert any("no try was answered" in text for text in said) == ("snrs_db" in conditions)
    assert ("keys differ" in result.reason) == ("wrong_key" in conditions)
    assert sum(span.kind == "wait" for span in result.timeline) == 13


@pytest.mark.parametrize(
    ("link", "snr_db", "verdict"),
    [
        (("paper",), None, "radio"),
        (("gnuradio",), 8, "losses"),
        (("80211a", "54"), None, "cipher"),
        (("80211a", "54"), 15, "cipher"),
    ],
)
def test_computing_air_and_waiting_add_up(link, snr_db, verdict):
    result = shake(FourWay(SPIX), link, snrs_db=[snr_db])
    shares = result.shares
    parts = shares.computing_ms + shares.air_ms + shares.waiting_ms
    assert (parts, shares.verdict) == (pytest.approx(result.total_ms), verdict)
    assert 0.95 * result.crypto_ms < shares.computing_ms <= result.crypto_ms
    assert (shares.gaps_ms > 0) == (link[0] == "80211a")
    assert (shares.timeouts_ms > 0) == (verdict == "losses")


def test_noise_brings_retries_and_then_failures():
    result = shake(SixWay(SPIX), ("gnuradio",), snrs_db=[30, 8, -5], runs=8)
    clean, noisy, dead = result.spreads
    assert (clean.failures, clean.mean_retransmissions, clean.p95_ms) == (0, 0, result.total_ms)
    assert noisy.mean_retransmissions > 0
    assert noisy.p95_ms > clean.p95_ms
    assert clean.slowest_ms < noisy.fastest_ms <= noisy.median_ms <= noisy.slowest_ms
    assert (dead.failure_rate, dead.median_ms, dead.slowest_ms) == (1, None, None)


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("lwc_keys_paper.c", b"0x80", b"0x81", "wrong output"),
        ("four_way.c", b"0x80", b"0x81", "differs from spix/ref on the host"),
    ],
)
def test_a_wrong_image_gives_no_figure(file, old, new, cause):
    class Spoilt(FourWay):
        def program(self, core):
            good = super().program(core)
            return replace(good, files=good.files | {file: good.files[file].replace(old, new)})

    with pytest.raises(CheckFailed, match=cause):
        shake(Spoilt(SPIX))


def test_the_capture_and_the_recording_hold_the_frames(tmp_path):
    protocol = FourWay(SPIX)
    result = shake(protocol, snrs_db=[25])
    (file := tmp_path / "a.pcap").write_bytes(capture(protocol, result))
    command = ["tshark", "-n", "-r", file, "-T", "fields", "-e", "data.data"]
    read = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert read == [message.hex for message in (*result.messages, *result.records)]

    files = recording(result)
    heard = decode(np.frombuffer(files[".sigmf-data"], "<c8"), PAPER)
    sent = [span.hex for span in result.timeline if span.kind == "air"]
    assert [frame.payload.hex() for frame in heard] == sent
    assert len(json.loads(files[".sigmf-meta"])["annotations"]) == len(sent) == 8
