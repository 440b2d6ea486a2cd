"""The `handshake` command and job, and the operations `kdf` and `mic`."""

import copy
import json
import re
import shlex
import sys
from dataclasses import asdict, replace

import pytest
from commands import client_of, featherbench
from pydantic import TypeAdapter
from sqlalchemy import select
from uhd_stand_in import StandIn

from featherbench.api import handshakes
from featherbench.cli.handshake import print_outcome
from featherbench.jobs.context import UnitContext
from featherbench.jobs.handshaking import run_handshake_unit
from featherbench.settings import open_database
from featherbench.staging.processes import Server
from featherbench_db.database import Database
from featherbench_db.models import Report
from featherbench_runner.handshake.result import Handshake
from featherbench_runner.planning.downloads import example_archive
from featherbench_runner.system.errors import BadInput

RADIOS = "--usrp-client 192.0.2.1 --usrp-server 192.0.2.2 --frequency 892e6"


def handshake(arguments, **settings):
    return featherbench("handshake", *arguments.split(), "--json", **settings)


def test_a_job_is_stored_exported_and_repeated_by_its_command(tmp_path):
    request = {"scheme": "wage", "protocol": "coap", "target": "msp430", "phy": "80211a"}
    request |= {"server_target": "atmega128", "rate": 12, "snr_db": [8, -3], "runs": 2, "seed": 4}
    server = Server(tmp_path / "server", "--no-sweep")
    try:
        client = client_of(server)
        refused = client.post("/handshakes/jobs", json=request | {"scheme": "ace-hash"})
        assert (refused.status_code, "no AEAD" in refused.text) == (422, True)
        job = client.post("/handshakes/jobs", json=request).json()["id"]
        assert server.finished(job)["status"] == "done"
        [stored] = client.get("/handshakes").json()["handshakes"]
        pcap = client.get(f"/handshakes/{stored['id']}/capture.pcap").content
        recording = client.get(f"/handshakes/{stored['id']}/recording.sigmf").content
        assert client.get(f"/handshakes/{stored['id'] + 1}/capture.pcap").status_code == 404
    finally:
        server.stop()
    files = ("--pcap", tmp_path / "a.pcap", "--sigmf", tmp_path / "recording.sigmf")
    again = featherbench(*shlex.split(stored["command"])[1:], *files, "--json")
    of_the_store = {name: stored[name] for name in ("id", "reference", "upload_id")}
    keys = {"keys": {}, "wrong_key": False}
    assert (again.status, again.json | of_the_store | keys) == (0, stored)
    assert (files[1].read_bytes(), files[3].read_bytes()) == (pcap, recording)
    assert [spread["failures"] for spread in stored["spreads"]] == [0, 2]

    assert featherbench("export", "--site", tmp_path / "site").status == 0
    [exported] = json.loads(next(tmp_path.rglob("handshakes.json")).read_text())["handshakes"]
    assert exported["timeline"] == stored["timeline"]


def test_a_reference_names_one_result_however_old(tmp_path):
    def listed(only=None, target=None):
        with open_database(tmp_path).reading() as session:
            return handshakes.stored_handshakes(session, None, only, target, most=1).handshakes

    # The host's clock gives other figures each time, under the same id.
    arguments = f"spix -t host --psk {'ab' * 16} --wrong-key --data {tmp_path}"
    handshake(arguments)
    [replaced] = listed()
    handshake(arguments)
    [first] = listed()
    assert (first.id, first.keys, first.wrong_key) == (replaced.id, {"psk": "ab" * 16}, True)
    handshake(f"{arguments} --seed 2")
    assert [each.seed for each in listed()] == [2]
    assert listed(first.reference) == listed(str(first.id)) == [first]
    assert listed(replaced.reference) == listed("9" * 15) == []

    # A target's list reaches past the newer results of other targets.
    handshake(f"spix -t msp430 --data {tmp_path}")
    assert [each.seed for each in listed(target="host")] == [2]
    assert listed(target="msp430") == listed()
    assert listed(target="spix") == listed(target="%") == []


def test_a_handshake_of_the_first_release_gets_its_shares(tmp_path):
    arguments = ("spix", "-t", "msp430", "--phy", "gnuradio", "--snr", 8, "--runs", 2)
    assert "28.000 waiting" in featherbench("handshake", *arguments, "--data", tmp_path).out
    with open_database(tmp_path).writing() as session:
        row = session.scalars(select(Report).where(Report.kind == "handshake")).one()
        old = copy.deepcopy(row.content)
        shares, [spread] = old["handshake"].pop("shares"), old["handshake"]["spreads"]
        del old["reference"], spread["fastest_ms"], spread["slowest_ms"]
        reactions = [it for it in old["handshake"]["timeline"] if "time-out" in it["label"]]
        for span in reactions:
            span["label"] = "Time-out"
        row.content = old
        session.flush()
        [stored] = handshakes.stored_handshakes(session, None).handshakes
    assert (asdict(stored.shares), stored.reference) == (shares, str(stored.id))
    assert sum(it.label == "React to the time-out" for it in stored.timeline) == len(reactions) > 0


def test_many_runs_are_counted_and_told_from_the_first(tmp_path):
    arguments = "handshake spix -t msp430 --phy gnuradio --snr 8,30,-5 --runs 2 --data"
    said = featherbench(*arguments.split(), tmp_path).out
    assert re.findall(r"^ *(\S+) +(\d of 2) +(\S+) %", said, re.MULTILINE) == [
        ("-5.00", "0 of 2", "100.0"),
        ("8.00", "1 of 2", "50.0"),
        ("30.00", "2 of 2", "0.0"),
    ]
    assert "3 of 6 runs were established" in said
    assert "the first alone, with seed 1 at 8 dB" in said
    assert "Data records lost or damaged after the handshake: " in said
    assert "ESP8266EX" in said


def test_untuned_public_key_code_is_named_beside_the_verdict(capsys):
    """A real run of it takes minutes, so another result stands in."""
    result = TypeAdapter(Handshake).validate_python(handshake("spix -t msp430").json)
    for implementation, is_named in (("fast", False), ("ref", True)):
        ends = [
            replace(it, implementation=implementation, public_key_cycles=1) for it in result.ends
        ]
        print_outcome(replace(result, ends=ends))
        assert ("on msp430 is ref, which is not tuned" in capsys.readouterr().out) == is_named


def test_an_upload_shakes_hands_in_the_generic_profile(tmp_path):
    (tmp_path / "speck.zip").write_bytes(example_archive())
    result = handshake("speck.zip --target msp430", cwd=tmp_path).json
    assert (result["established"], result["profile"]) == (True, "generic")
    assert result["command"].startswith("featherbench handshake speck.zip ")
    [kdf] = featherbench(
        "run", "speck.zip", "-t", "msp430", "--op", "kdf", "--json", cwd=tmp_path
    ).json
    assert kdf["cycles"] == result["ends"][0]["costs"][0]["cycles"]


def test_a_wrong_key_exits_with_1():
    ran = handshake("spix --target host --wrong-key")
    assert (ran.status, ran.json["established"]) == (1, False)
    assert "MIC or tag is wrong" in ran.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "needs a scheme"),
        ("ascon-aead128 --profile paper", "generic construction only"),
        ("spix --ssid home", "takes no ssid"),
        ("spix --psk 00ff", "psk of 16 bytes, not 2"),
        ("spix --snr nan", "snr_db"),
        ("spix --rate 54", "The paper link is QPSK"),
        ("spix --runs 5001", "limit of 5,000"),
        (f"spix --phy gnuradio {RADIOS}", "confirm a cabled or licensed"),
    ],
)
def test_bad_input_exits_with_2(arguments, cause):
    ran = handshake(f"{arguments} --target msp430")
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err


def test_a_dry_run_writes_the_bursts_and_names_the_settings(tmp_path):
    ran = handshake(f"spix -t msp430 --phy gnuradio {RADIOS} --dry-run --sigmf a", cwd=tmp_path)
    assert ran.json["usrp"]["client"] == "type=usrp2,addr=192.0.2.1"
    assert ran.json["link"]["basis"] == "modelled"
    frames = featherbench("modem", "decode", tmp_path / "a.sigmf-meta", "--json").json
    assert [frame["hex"] for frame in frames[:4]] == [each["hex"] for each in ran.json["messages"]]


def test_each_figure_of_a_mic_names_its_profile():
    def measured(*options):
        arguments = ("spix/fast", "-t", "msp430", "--op", "mic", "--message", 16, *options)
        return featherbench("run", *arguments, "--json").json[0]

    paper, generic = measured(), measured("--profile", "generic")
    assert (paper["profile"], generic["profile"]) == ("paper", "generic")
    assert paper["cycles"] < generic["cycles"]
    assert "--construction generic" in generic["command"]

    def computed(*arguments):
        given = ("spix", "-t", "msp430", "--key", "11" * 16, *arguments, "--json")
        return featherbench("compute", *given).json["output"]

    mic = ("--op", "mic", "--profile", "generic", "--nonce", "00" * 7 + "05", "--message-hex", "ab")
    assert computed(*mic) == computed("--nonce", "00" * 15 + "05", "--ad-hex", "ab")


def test_a_usrp_job_uses_the_workers_own_radios(tmp_path, monkeypatch):
    """Against the stand-in for UHD: no device is opened."""
    monkeypatch.setitem(sys.modules, "uhd", uhd := StandIn())
    payload = {"scheme": "spix", "target": "msp430", "phy": "gnuradio", "usrp": True}
    context = UnitContext(Database(tmp_path / "usrp.sqlite"), lambda line: None)
    radios = {"CLIENT": "192.0.2.1", "SERVER": "192.0.2.2", "FREQUENCY": "892e6"}
    for name, value in radios.items():
        monkeypatch.setenv(f"FEATHERBENCH_USRP_{name}", value)
    monkeypatch.delenv("FEATHERBENCH_USRP_CABLED_OR_LICENSED", raising=False)
    with pytest.raises(BadInput, match="cabled"):
        run_handshake_unit(payload, context)
    assert uhd.log == []

    monkeypatch.setenv("FEATHERBENCH_USRP_CABLED_OR_LICENSED", "yes")
    found = run_handshake_unit(payload, context).output["handshake"]
    assert (found["established"], found["link"]["basis"]) == (True, "timed")
    assert "192.0.2" not in found["command"]
