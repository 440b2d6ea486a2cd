"""The USRP runner, through UHD's real bindings and through the stand-in alike. No test opens a
real device or looks for one."""

import contextlib
import itertools
import json
import subprocess
import sys

import numpy as np
import pytest
from fake_n210 import DAMAGES, LOST_SAMPLES
from real_uhd import RealUhd
from uhd_stand_in import StandIn

from featherbench_runner.building.toolchain import Toolchain
from featherbench_runner.checking.subject import BuiltIn
from featherbench_runner.handshake import usrp_air
from featherbench_runner.handshake.links import find_link
from featherbench_runner.handshake.lwc import FourWay
from featherbench_runner.handshake.protocol import Choices
from featherbench_runner.handshake.run import Conditions, run_handshake
from featherbench_runner.handshake.usrp_air import UsrpAir, burst_of
from featherbench_runner.radio import Waveform
from featherbench_runner.radio.recorder import sigmf_archive
from featherbench_runner.radio.recording import open_recording
from featherbench_runner.radio.usrp import installation, n210
from featherbench_runner.radio.usrp.settings import UsrpSettings
from featherbench_runner.schemes.catalogue import find_scheme
from featherbench_runner.system import conda
from featherbench_runner.system.errors import BadInput, CheckFailed, ToolMissing
from featherbench_runner.targets.core import find_core

CLIENT, SERVER = "192.0.2.1", "192.0.2.2"
GIVEN = {"client_address": CLIENT, "server_address": SERVER}
GIVEN |= {"frequency_hz": 892e6, "cabled_or_licensed": True}
PAYLOAD = bytes(range(96))
BURST = burst_of(PAYLOAD, Waveform(), 1)


def air_of(uhd, sample_rate=1e6, **changes):
    return UsrpAir(uhd, UsrpSettings(**GIVEN | changes), sample_rate)


class Lab:
    """Two fake radios that follow one script."""

    def __init__(self, world, closing):
        self.world, self._closing = world, closing
        self._uhd = world.python if isinstance(world, RealUhd) else world

    def air(self, sample_rate=1e6, **changes):
        air = air_of(self._uhd, sample_rate, **changes)
        return self._closing.enter_context(contextlib.closing(air))

    def radio(self, sample_rate=1e6, **changes):
        settings = UsrpSettings(**GIVEN | changes)
        radio = installation.open_radio(self._uhd, CLIENT, settings, sample_rate)
        return self._closing.enter_context(contextlib.closing(radio))

    def calls(self, name):
        return [entry[2:] for entry in self.world.log if entry[1] == name]

    def is_at_rest(self):
        """Every burst is ended, and every stream stopped and read to its end."""
        last = {}
        for address, name, *details in self.world.log:
            if name == "sent":
                last[address, "tx"] = details[1]
            elif name in ("start_cont", "stop_cont", "drained"):
                last[address, "rx"] = name == "drained"
        return all(last.values())


@pytest.fixture(params=["stand-in", "real bindings"])
def lab_with(request, tmp_path, monkeypatch):
    monkeypatch.setattr(n210, "STALL_SECONDS", 0.3)
    monkeypatch.setattr(usrp_air, "LISTEN_SECONDS", 60)  # a busy machine must lose no frame
    with contextlib.ExitStack() as closing:

        def lab(**script):
            is_real = request.param != "stand-in"
            return Lab(
                RealUhd(tmp_path / "uhd", **script) if is_real else StandIn(**script), closing
            )

        yield lab


def heard(air, sender="client"):
    frame = air.send(PAYLOAD, Waveform(), sender, 1, 0).frame
    return frame and frame.payload


@pytest.mark.parametrize("phy", ["gnuradio", "80211a"])
def test_a_handshake_crosses_two_radios_and_its_airtime_is_timed(lab_with, phy):
    lab, link, toolchain = lab_with(), find_link(phy), Toolchain.choose(find_core("msp430"))
    protocol = FourWay(Choices(scheme=lambda core: BuiltIn(find_scheme("spix"), "fast")))
    conditions = Conditions(toolchains={"client": toolchain, "server": toolchain}, link=link)
    result = run_handshake(protocol, conditions, real_air=lab.air(link.sample_rate))
    assert (result.established, result.records_opened) == (True, 2)
    assert {span.basis for span in result.timeline if span.kind in ("air", "ack")} == {"timed"}
    assert lab.calls("MultiUSRP") == [(f"type=usrp2,addr={each}",) for each in (CLIENT, SERVER)]
    assert lab.calls("set_tx_gain") == [(0,)] * 2
    assert (lab.calls("set_tx_antenna"), lab.calls("set_rx_antenna")) == (
        [("TX/RX",)] * 2,
        [("RX2",)] * 2,
    )
    assert lab.is_at_rest()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"client_address": None}, "client's USRP needs an IPv4 address; there is no default"),
        ({"server_address": ""}, "server's USRP needs an IPv4 address"),
        ({"server_address": "192.0.2.2,type=b200"}, "needs an IPv4 address"),
        ({"server_address": "192.0.2.255"}, "one device"),
        ({"server_address": "192.0.2.1"}, "two radios"),
        ({"frequency_hz": None}, "frequency"),
        ({"cabled_or_licensed": False}, "confirm"),
        ({"sample_rate": 3e6}, "nearest rate is 3,030,303"),
        ({"sample_rate": find_link("paper").sample_rate}, "nearest rate is 195,312.5"),
    ],
)
def test_what_is_missing_is_refused_with_no_call_to_the_module(changes, cause):
    with pytest.raises(BadInput, match=cause):
        heard(air_of(None, **changes))


def test_a_frame_survives_short_sends_short_reads_and_a_late_start(lab_with):
    reads = ["late", "overflow", 7, 0, 300, "timeout", 1, "timeout"]
    lab = lab_with(most_sent=100, reads=reads, after_stop=[5, "overflow", 5])
    air = lab.air()
    assert (heard(air), air.events) == (PAYLOAD, {"burst_ack": 1, "overflow": 1})
    assert lab.calls("start_cont") == [(True,), (False,)]
    assert sum(count for count, _ in lab.calls("sent")) == len(BURST)
    assert lab.is_at_rest()


@pytest.mark.parametrize("loss", ["overflow", "unseen"])
def test_a_loss_drops_the_frame_and_the_recording_says_how_much_is_missing(
    lab_with, loss, tmp_path
):
    air = lab_with(reads=[600, 300, loss, 100, "again"]).air()
    assert (heard(air), air.events["overflow"], heard(air, "server")) == (PAYLOAD, 1, PAYLOAD)
    file = tmp_path / "heard.sigmf"
    file.write_bytes(sigmf_archive("heard", air.received_sigmf(Waveform())))
    with open_recording(file) as recording:
        frames, captures = [*recording.frames(Waveform())], recording.captures
    missing = [
        (after.global_index - before.global_index) - (after.start - before.start)
        for before, after in itertools.pairwise(captures)
    ]
    assert (missing[0], min(missing) > 0) == (LOST_SAMPLES, True)
    assert {each.frequency for each in captures} == {892e6}
    good = [frame for frame in frames if frame.crc_ok]
    assert (len(good), good[0].start > captures[1].start) == (2, True)


def test_breaks_are_marked_with_no_time_stamps_too(lab_with):
    air = lab_with(faults=["no clock"], reads=["overflow"]).air()
    assert (heard(air), heard(air)) == (PAYLOAD, PAYLOAD)
    captures = json.loads(air.received_sigmf(Waveform())[".sigmf-meta"])["captures"]
    missing = [each["core:global_index"] - each["core:sample_start"] for each in captures]
    assert 0 == missing[0] < missing[1] < missing[2]


@pytest.mark.parametrize(
    ("script", "outcome"),
    [
        *(({"events": [damage, "burst_ack"]}, damage) for damage in DAMAGES),
        ({"events": ["time_error"]}, "time_error"),
        ({"events": ["user_payload", "burst_ack"]}, "burst_ack"),
        ({"events": [], "stale_events": ["underflow", "burst_ack"]}, "unconfirmed"),
    ],
    ids=str,
)
def test_each_event_is_told_of_its_own_burst_however_long(lab_with, script, outcome):
    lab = lab_with(**script)
    assert lab.radio(sample_rate=200e3).transmit(np.tile(BURST, 30)) == outcome
    assert lab.calls("sent") == [(30 * len(BURST), True)]


def test_a_damaged_burst_is_counted_and_lost(lab_with, monkeypatch):
    monkeypatch.setattr(usrp_air, "LISTEN_SECONDS", 0.05)
    lab = lab_with(events=["underflow", "burst_ack"])
    assert (heard(air := lab.air()), air.events) == (None, {"underflow": 1})
    assert lab.is_at_rest()


@pytest.mark.parametrize(
    ("fault", "changes", "error", "cause"),
    [
        ("open", {}, CheckFailed, "192.0.2.1 does not open.* No devices found for -+> Device"),
        ("lock", {}, CheckFailed, "oscillator does not lock"),
        ("rate", {}, CheckFailed, "set 990099 samples/s"),
        ("tuning", {}, CheckFailed, "tuned to 893,000,000 Hz"),
        ("port", {}, CheckFailed, "has no port RX2"),
        ("get_tx_stream", {}, CheckFailed, "cannot be set up. UHD says: .*the link is down$"),
        (None, {"frequency_hz": 100e6}, BadInput, "takes a rx freq of"),
        (None, {"tx_gain_db": 40}, BadInput, "takes a tx gain of 0 to 31.5 dB"),
    ],
)
def test_a_radio_that_cannot_be_set_up_sends_nothing(lab_with, fault, changes, error, cause):
    lab = lab_with(faults=[fault])
    with pytest.raises(error, match=cause):
        heard(lab.air(**changes))
    assert lab.calls("sent") == []


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ({"faults": ["deaf"]}, "192.0.2.2 gave no samples"),
        ({"most_sent": 0}, "192.0.2.1 took only 0 of"),
        ({"reads": ["broken_chain"]}, "ERROR_CODE_BROKEN_CHAIN"),
        ({"reads": ["alignment"]}, "ERROR_CODE_ALIGNMENT"),
        ({"reads": ["bad_packet"]}, "ERROR_CODE_BAD_PACKET"),
        ({"faults": ["send"]}, "failed while sending. UHD says: .*IOError: the link is down$"),
        ({"faults": ["recv_async_msg"]}, "failed while sending. UHD says: .*the link is down$"),
        ({"faults": ["start_cont"]}, "failed while receiving. UHD says: .*the link is down$"),
    ],
    ids=str,
)
def test_a_fault_is_named_with_the_burst_ended_and_the_stream_stopped(lab_with, script, cause):
    lab = lab_with(**script)
    with pytest.raises(CheckFailed, match=cause):
        heard(lab.air())
    assert lab.is_at_rest()


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ({"faults": ["recv"]}, "failed while receiving"),
        ({"faults": ["stop_cont"], "reads": ["bad_packet"]}, "BAD_PACKET"),
    ],
    ids=str,
)
def test_a_stop_that_fails_too_does_not_hide_the_cause(lab_with, script, cause):
    lab = lab_with(**script)
    with pytest.raises(CheckFailed, match=cause):
        heard(lab.air())
    assert lab.calls("stop_cont") == [(True,)]


def test_nothing_is_sent_that_would_clip_or_is_past_the_time_limit(lab_with):
    lab = lab_with()
    with pytest.raises(BadInput, match="would clip"):
        lab.radio().transmit(10 * BURST)
    with pytest.raises(CheckFailed, match="passed its limit"):
        heard(lab.air(seconds=1e-9))
    assert lab.calls("sent") == []


SHAPES = """
import numpy as np
usrp, formats = uhd.usrp.MultiUSRP("addr=192.0.2.1"), uhd.usrp.StreamArgs("fc32", "sc16")
formats.channels = [0]
streamer, metadata = usrp.get_tx_stream(formats), uhd.types.TXMetadata()
for shape in (0, (0, 1), (1, 0)):
    try:
        print(shape, streamer.send(np.zeros(shape, np.complex64), metadata))
    except RuntimeError as error:
        print(shape, str(error).partition(" array")[0])
for each, name in ((uhd.types.RXMetadata(), "error_code"), (metadata, "end")):
    try:
        setattr(each, name, 0)
    except AttributeError:
        print(name, "cannot be set")
"""


def test_the_stand_in_refuses_what_the_real_bindings_refuse(tmp_path, capsys):
    (tmp_path / "shapes.py").write_text(f"import uhd\n{SHAPES}")
    command = [RealUhd(tmp_path / "uhd").python.program, tmp_path / "shapes.py"]
    real = subprocess.check_output(command, text=True).splitlines()[1:]
    exec(SHAPES, {"uhd": StandIn()})
    assert capsys.readouterr().out.splitlines() == real
    assert ("Number of TX channels (1)" in real[0], real[2]) == (True, "(1, 0) 0")


def test_a_crash_of_uhd_is_a_plain_message(tmp_path):
    with pytest.raises(CheckFailed, match=r"ended unexpectedly. It last said: \[INFO\] UHD prints"):
        heard(air_of(RealUhd(tmp_path / "uhd", faults=["crash"]).python))


def test_a_module_for_another_numpy_is_passed_over_for_the_fetched_one(tmp_path, monkeypatch):
    monkeypatch.delenv(installation.PYTHON_VARIABLE, raising=False)
    complaint = "A module that was compiled using NumPy 1.x cannot be run"
    (tmp_path / "uhd.py").write_text(f"import sys; print({complaint!r}, file=sys.stderr)")
    monkeypatch.syspath_prepend(tmp_path)
    try:
        first, second = installation.find_uhd(), installation.find_uhd()
    finally:
        del sys.modules["uhd"]
    assert first == second == installation.UhdPython(str(conda.prefix("uhd") / "bin/python"))


def test_a_named_python_without_uhd_is_refused(monkeypatch):
    monkeypatch.setenv(installation.PYTHON_VARIABLE, sys.executable)
    with pytest.raises(ToolMissing, match="cannot import UHD's module"):
        installation.try_uhd(installation.find_uhd())
    monkeypatch.setenv(installation.PYTHON_VARIABLE, "no/such")
    with pytest.raises(ToolMissing, match="no/such, which is not a program"):
        installation.find_uhd()
