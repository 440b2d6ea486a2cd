"""The `modem` commands, and sweeps as jobs."""

import shlex
import zlib

import pytest
from commands import client_of, featherbench

from featherbench.staging.processes import Server

HEX = bytes(range(40)).hex()
WITH_FCS = HEX + zlib.crc32(bytes(range(40))).to_bytes(4, "little").hex()


@pytest.mark.parametrize(
    ("options", "name", "given", "expected"),
    [
        ("--phy gnuradio", "a.sigmf-meta", HEX, HEX),
        ("--phy 80211a --rate 54", "a.sigmf", HEX, WITH_FCS),
        ("--phy 80211a", "a.ci8", WITH_FCS, WITH_FCS),
    ],
)
def test_what_is_encoded_is_decoded(tmp_path, options, name, given, expected):
    options, file = options.split(), tmp_path / name
    assert (
        featherbench("modem", "encode", *options, "--payload-hex", given, "--out", file).status == 0
    )
    [frame] = featherbench("modem", "decode", file, *options[:2], "--json").json
    assert (frame["hex"], frame["crc_ok"]) == (expected, True)
    assert frame["snr_db"] > 25 > -25 > frame["evm_db"]


def test_silence_is_an_empty_list_and_half_a_sample_a_warning(tmp_path):
    (file := tmp_path / "silence.cf32").write_bytes(bytes(8004))
    ran = featherbench("modem", "decode", file, "--json")
    assert (ran.status, ran.json) == (0, [])
    assert "ends inside a sample" in ran.err
    assert "All 1000 samples are zero." in ran.err


def test_bad_frames_at_6_mbits_may_be_80211n(tmp_path):
    def is_suspected(*options):
        file, wifi = tmp_path / "a.cf32", ("--phy", "80211a")
        featherbench("modem", "encode", *wifi, *options, "--payload-hex", HEX, "--out", file)
        return "may be 802.11n" in featherbench("modem", "decode", file, *wifi).err

    assert is_suspected("--no-crc")
    assert not is_suspected()


def test_a_pcap_is_written_of_80211a_frames_alone(tmp_path):
    file, pcap = tmp_path / "a.cu8", tmp_path / "a.pcap"
    featherbench("modem", "encode", "--phy", "80211a", "--payload-hex", HEX, "--out", file)
    refused = featherbench("modem", "decode", file, "--pcap", pcap)
    assert (refused.status, "needs --phy 80211a" in refused.err, pcap.exists()) == (2, True, False)
    assert featherbench("modem", "decode", file, "--pcap", pcap, "--phy", "80211a").status == 0
    assert pcap.read_bytes().hex().endswith(WITH_FCS)
    before = file.read_bytes()
    assert featherbench("modem", "decode", file, "--pcap", file, "--phy", "80211a").status == 2
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("encode --payload-hex 0g --out a", "'g' as digit 2"),
        ("decode missing.sigmf-meta", "Cannot read missing.sigmf-meta"),
        ("sweep --snr 10,x", "--snr takes numbers"),
        ("sweep --snr nan", "snr_db"),
        ("sweep --snr 10 --phy 80211a --rate 11", "Unknown 80211a rate '11'"),
    ],
)
def test_bad_input_exits_with_2(tmp_path, arguments, message):
    ran = featherbench("modem", *arguments.split(), "--data", tmp_path, cwd=tmp_path)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


def test_a_sweep_job_is_stored_and_its_command_repeats_it(tmp_path):
    request = {"phy": "80211a", "rate": "12", "bytes": 100, "frames": 60, "snr_db": [12, -1.5, 3]}
    request |= {"seed": 5, "clock_ppm": -20, "echoes": [{"delay": 2, "gain": 0.3}]}
    server = Server(tmp_path / "server", "--no-sweep")
    try:
        with client_of(server) as client:
            assert client.post("radio/sweeps", json=request | {"bytes": 3}).status_code == 422
            job = server.finished(client.post("radio/sweeps", json=request).json()["id"])
            assert job["status"] == "done", job["error"]
            [sweep] = client.get("radio/sweeps").json()["sweeps"]
            points = sweep["points"]
            assert [point["snr_db"] for point in points] == [-1.5, 3, 12]
            assert 1 == points[0]["per"] > points[1]["per"] > points[2]["per"] == 0

            command = [*shlex.split(sweep["command"])[1:], "--data", tmp_path / "server"]
            assert featherbench(*command, "--json").json == points
            assert featherbench(*command[:-2], "--snr", "5", *command[-2:]).status == 0
            [sweep] = client.get("radio/sweeps").json()["sweeps"]
            assert [point["snr_db"] for point in sweep["points"]] == [-1.5, 3, 5, 12]
    finally:
        server.stop()
