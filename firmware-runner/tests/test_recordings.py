"""Reading other programs' recordings, and writing our own."""

import gzip
import json
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
import sigmf
from foreign_recordings import DATATYPES, Cases, at_rate, noise, packed, signal, write_cases
from hypothesis import given, settings
from hypothesis import strategies as st

from featherbench_runner.radio import Waveform, encode
from featherbench_runner.radio.pcap import captured
from featherbench_runner.radio.recorder import (
    Annotation,
    sigmf_archive,
    sigmf_files,
    write_recording,
)
from featherbench_runner.radio.recording import Capture, open_recording
from featherbench_runner.system.errors import BadInput

pytestmark = pytest.mark.quick

PAYLOAD = bytes(range(92))
WIFI = Waveform("80211a", "24")


def payloads_in(path, options=(), **described):
    with open_recording(path, **described) as recording:
        return [frame.payload for frame in recording.frames(recording.profile(), **dict(options))]


def outcome_of(case):
    with open_recording(Path(case["files"][-1])) as recording:
        frames = list(recording.frames(WIFI, **case["options"]))
    return frames, " ".join(recording.warnings(WIFI)), " ".join(recording.remarks.seen)


def test_recordings_as_others_write_them(tmp_path, subtests):
    for name, case in write_cases(tmp_path).items():
        with subtests.test(name):
            if "refusal" in case:
                with pytest.raises(BadInput, match=f"a.sigmf-meta: .*{case['refusal']}"):
                    outcome_of(case)
                continue
            frames, warnings, seen = outcome_of(case)
            frames = [frame for frame in frames if frame.crc_ok or "seen" not in case]
            assert [frame.data.hex() for frame in frames] == case["psdus"]
            assert [frame.start for frame in frames] == pytest.approx(case["starts"], abs=2)
            assert re.search(case.get("warning", "^$"), warnings)
            assert re.search(case.get("seen", "^$"), seen)


def test_noise_is_taken_for_no_fault(tmp_path):
    case = Cases(tmp_path).pair("a", packed(noise(10**5, 0.01), "ci8"), datatype="ci8")
    assert outcome_of(case)[2] == "The mean level of 100000 samples is -20.0 dB against full scale."


def test_a_gnuradio_signal_is_found_at_the_rate_and_place_that_are_given(tmp_path):
    sent = np.pad(encode(PAYLOAD, Waveform()), 500)
    (path := tmp_path / "a.cf32").write_bytes(packed(at_rate(sent, 48e6, 6e6)))
    options = {"signal_rate": 1e6, "offset_hz": 3e5}
    assert payloads_in(path, sample_rate=2.4e6) == []
    assert payloads_in(path, options, sample_rate=2.4e6) == [PAYLOAD]
    with pytest.raises(BadInput, match="need the recording's sample rate"):
        payloads_in(path, options)


def test_two_metadata_files_for_one_dataset_are_not_guessed_between(tmp_path):
    files = ("a.sigmf-meta", "b.sigmf-meta", "rx.dat")
    with pytest.raises(BadInput, match=r"Both a\.sigmf-meta and b\.sigmf-meta describe"):
        outcome_of(Cases(tmp_path).pair("a", b"", files=files, dataset="rx.dat"))


@pytest.mark.parametrize("datatype", DATATYPES)
def test_the_sigmf_package_reads_what_we_write(tmp_path, datatype):
    samples, captures = encode(PAYLOAD, WIFI), [Capture(0, 0), Capture(100, 5000, 5.18e9)]
    files = sigmf_files(samples, WIFI, [Annotation(0, 9, b"a", "b")], datatype, None, captures)
    (path := tmp_path / "a.sigmf").write_bytes(sigmf_archive("a", files))
    theirs = sigmf.fromfile(str(path))
    theirs.validate()
    read = theirs.read_samples()
    assert np.abs(read / np.abs(read).max() - samples / np.abs(samples).max()).max() < 0.01
    assert theirs.get_captures()[1]["core:global_index"] == 5000


def test_each_key_of_our_extension_is_in_its_document():
    document = (Path(__file__).parents[2] / "docs/featherbench.sigmf-ext.md").read_text()
    for profile in (WIFI, Waveform()):
        metadata = sigmf_files(encode(PAYLOAD, profile), profile, [Annotation(0, 1, b"a")])
        keys = re.findall(r'"featherbench:(\w+)"', metadata[".sigmf-meta"].decode())
        assert [key for key in keys if f"| `{key}` |" not in document] == [] != keys


def test_tshark_reads_the_frames_with_their_time_rate_channel_and_verdict(tmp_path):
    samples = signal()
    samples[2800:3000] *= -1j
    captures = [
        {"sample_start": 0, "datetime": "2026-01-02T03:04:05.5Z", "frequency": 5.18e9},
        {"sample_start": 4000, "global_index": 20_004_000, "frequency": 2.412e9},
    ]
    case = Cases(tmp_path).pair("a", packed(samples), captures)
    with open_recording(Path(case["files"][-1])) as recording:
        assert len(list(captured(recording.frames(WIFI), tmp_path / "a.pcap", recording))) == 3
    fields = ("frame.time_epoch", "wlan_radio.data_rate", "wlan_radio.channel", "radiotap.flags")
    command = ["tshark", "-n", "-r", tmp_path / "a.pcap", "-T", "fields"]
    listed = subprocess.check_output([*command, *(f"-e{field}" for field in fields)], text=True)
    assert [line.split() for line in listed.splitlines()] == [
        ["1767323045.500025000", "36", "36", "0x10"],
        ["1767323045.500115000", "36", "36", "0x50"],
        ["1767323046.500205000", "36", "1", "0x10"],
    ]


@pytest.mark.parametrize("sample_type", ["cf32", "ci16", "ci8"])
@pytest.mark.parametrize("name", ["a.sigmf", "a.sigmf-data", "a.b"])
@pytest.mark.parametrize("profile", [Waveform(rate="16qam", crc=False, scramble=True), WIFI])
def test_sigmf_carries_its_own_settings(tmp_path, profile, name, sample_type):
    files = write_recording(tmp_path / name, encode(PAYLOAD, profile), profile, [], sample_type)
    for path in (tmp_path / name, *files):
        assert payloads_in(path) == [PAYLOAD]


def test_a_raw_file_needs_its_format(tmp_path):
    [path] = write_recording(tmp_path / "a.cs16", encode(PAYLOAD, Waveform()), Waveform())
    assert payloads_in(path) == [PAYLOAD]
    path = path.rename(tmp_path / "a.dat")
    assert payloads_in(path, sample_type="ci16_le") == [PAYLOAD]
    with pytest.raises(BadInput, match="Give its format: cf32, cf64, ci32, ci16, ci8"):
        payloads_in(path)


def pair_with(folder, changes):
    meta, _ = write_recording(folder / "a", encode(PAYLOAD, WIFI), WIFI)
    document = json.loads(meta.read_text())
    document["global"] |= changes
    meta.write_text(json.dumps(document), encoding="utf-8-sig")
    return meta


def test_the_metadatas_names_may_have_either_letter_case(tmp_path):
    changes = {"core:datatype": "CF32_LE", "featherbench:profile": "802.11A"}
    assert payloads_in(pair_with(tmp_path, changes)) == [PAYLOAD]


def test_a_dataset_is_looked_for_beside_its_metadata_alone(tmp_path):
    (folder := tmp_path / "folder").mkdir()
    meta = pair_with(folder, {"core:dataset": "../a.bin"})
    meta.with_suffix(".sigmf-data").rename(tmp_path / "a.bin")
    with pytest.raises(BadInput, match=r"Cannot read .*/folder/a\.bin"):
        payloads_in(meta)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"core:datatype": "ci12"}, "a.sigmf-meta: Unknown sample type 'ci12'"),
        ({"core:sample_rate": "fast"}, 'core:sample_rate must be a positive number, not "fast"'),
        ({"core:dataset": "a\0b"}, "core:dataset"),
    ],
)
def test_bad_metadata_is_named(tmp_path, changes, message):
    with pytest.raises(BadInput, match=message):
        payloads_in(pair_with(tmp_path, changes))


ARCHIVE = sigmf_archive("a", sigmf_files(encode(PAYLOAD, WIFI), WIFI))


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(
    st.sampled_from([ARCHIVE, gzip.compress(ARCHIVE, mtime=0)]),
    st.lists(st.tuples(st.integers(0, 2100), st.integers(0, 255)), max_size=3),
    st.none() | st.integers(0, len(ARCHIVE)),
)
def test_a_damaged_archive_is_read_or_refused(tmp_path_factory, archive, changes, length):
    damaged = bytearray(archive)
    for place, value in changes:
        damaged[place] = value
    (path := tmp_path_factory.getbasetemp() / "damaged.sigmf").write_bytes(damaged[:length])
    try:
        with open_recording(path) as recording:
            frames = list(recording.frames(WIFI))
    except BadInput as refusal:
        frames, message = [], str(refusal)
        assert "damaged.sigmf" in message
    assert all(frame.payload == PAYLOAD for frame in frames if frame.crc_ok)
