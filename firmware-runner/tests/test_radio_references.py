"""The modem against signals made elsewhere. They may not be redistributed, so they lie outside."""

import json
import subprocess
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from featherbench_runner.radio import Receiver, Waveform, encode
from featherbench_runner.radio.pcap import captured
from featherbench_runner.radio.recording import open_recording

FOLDER = Path(__file__).resolve().parents[3] / "shared" / "vectors" / "ofdm"
pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason=f"no reference signals in {FOLDER}")


def recordings(pattern):
    paths = sorted(FOLDER.glob(f"{pattern}.sigmf-meta"))
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


def annotated(path):
    """Each annotation with its bytes."""
    for note in json.loads(path.read_text())["annotations"]:
        text = note.get("featherbench:payload_hex") or note["featherbench:psdu_hex"]
        yield note, bytes.fromhex(text)


def samples_of(path, note):
    samples = np.fromfile(path.with_suffix(".sigmf-data"), "<c8")
    return samples[note["core:sample_start"] :][: note["core:sample_count"]]


def frames_of(path):
    with open_recording(path) as recording:
        return list(recording.frames(recording.profile()))


@recordings("gr-*-clean")
def test_our_samples_are_gnu_radios(path):
    is_stock = json.loads(path.read_text())["global"].get("featherbench:qpsk_amplitude", 0) > 1
    with open_recording(path) as recording:
        profile = recording.profile(amplitude="stock" if is_stock else "paper")
    for note, payload in annotated(path):
        ours = encode(payload, profile, note["featherbench:packet_number"])
        assert np.abs(ours - samples_of(path, note)).max() < 1e-4


@recordings("annex-*")
def test_our_samples_are_the_standards_example(path):
    [(note, psdu)] = annotated(path)
    difference = encode(psdu, Waveform("80211a", "36", crc=False)) - samples_of(path, note)
    assert np.abs(difference.view("<f4")).max() < 0.0006


@recordings("model-all-rates")
def test_every_rate_and_scrambler_state_matches_the_model(path):
    for note, psdu in annotated(path):
        number = (int(note["featherbench:scrambler_state"], 2) - 0b1011101) % 127
        profile = Waveform("80211a", str(note["featherbench:rate_mbps"]), crc=False)
        assert np.abs(encode(psdu, profile, number) - samples_of(path, note)).max() < 1e-5


@recordings("*")
def test_every_annotated_frame_is_decoded(path):
    frames = frames_of(path)
    for note, data in annotated(path):
        [frame] = [each for each in frames if abs(each.start - note["core:sample_start"]) <= 6]
        assert frame.data == data
        assert (frame.crc_ok is not False) == note.get("featherbench:fcs_valid", True)
    if not path.name.startswith("real-"):
        assert len(frames) == len(list(annotated(path)))


@recordings("real-*")
def test_every_listed_frame_of_a_real_capture_is_found(path):
    listed = json.loads((FOLDER / "real-frames.json").read_text()).get(path.name)
    expected = Counter(listed or (data.hex() for _, data in annotated(path)))
    assert (
        expected - Counter(frame.data.hex() for frame in frames_of(path)) == Counter() != expected
    )


@recordings("real-cabled-48mbps")
def test_tshark_finds_each_fcs_of_a_real_capture_good(path, tmp_path):
    with open_recording(path) as recording:
        frames = list(captured(recording.frames(Waveform("80211a")), tmp_path / "a", recording))
    command = ["tshark", "-n", "-r", tmp_path / "a", "-o", "wlan.check_checksum:TRUE"]
    listed = subprocess.check_output([*command, "-Tfields", "-ewlan.fcs.status"], text=True)
    assert listed.split() == ["1"] * len(frames) == ["1"] * 17


@recordings("real-air-mixed")
def test_80211n_frames_give_no_good_frame(path):
    frames = frames_of(path)
    is_control = [frame.data[0] & 0x0C == 0x04 for frame in frames if frame.crc_ok]
    assert all(is_control)
    assert any(frame.rate == "6" and not frame.crc_ok for frame in frames)


@recordings("gr-paper-92-crc-[ac][wf]*")
def test_snr_and_frequency_offset_are_those_that_were_applied(path):
    channel = json.loads(path.read_text())["global"]["featherbench:channel"]
    frames = frames_of(path)
    assert np.mean([frame.snr_db for frame in frames]) == pytest.approx(channel["snr_db"], abs=0.3)
    for frame in frames:
        offset = channel.get("cfo_carrier_spacings", 0)
        assert frame.frequency_offset == pytest.approx(offset, abs=0.005)


@recordings("real-*")
def test_the_portable_path_gives_the_same_frames(path):
    data = path.with_suffix(".sigmf-data").read_bytes()
    assert Receiver(Waveform("80211a"), "ci16", portable=True).finish(data) == frames_of(path)
