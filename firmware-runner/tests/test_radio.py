"""The modem's Python interface, and recordings."""

import gzip
import json
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from featherbench_runner.radio import (
    PAPER,
    Channel,
    Echo,
    Profile,
    Receiver,
    air_samples,
    airtime_us,
    decode,
    encode,
    send,
)
from featherbench_runner.radio.airtime import ACK_PAYLOAD_BYTES, ack_profile
from featherbench_runner.radio.profile import RATES
from featherbench_runner.radio.recorder import sigmf_archive, sigmf_files, write_recording
from featherbench_runner.radio.recording import open_recording
from featherbench_runner.radio.sweep import ideal_raw_ber, measure_point
from featherbench_runner.system import launcher
from featherbench_runner.system.errors import BadInput

pytestmark = pytest.mark.quick

PAYLOAD = bytes(range(92))
PROFILES = [Profile(phy, rate) for phy, rates in RATES.items() for rate in rates]
WIFI = Profile("80211a", "24")


def payloads_in(path, **described):
    with open_recording(path, **described) as recording:
        return [frame.payload for frame in recording.frames(recording.profile())]


@pytest.mark.parametrize("profile", PROFILES, ids=lambda profile: profile.rate)
def test_a_frame_crosses_a_channel_with_every_fault(profile):
    channel = Channel(35, 0.4, 0.2, 30, (Echo(3, 0.4, 1),), phase_noise=0.01, clip_db=12)
    [frame] = send(PAYLOAD, profile, channel, seed=1)
    assert (frame.payload, frame.crc_ok, frame.rate) == (PAYLOAD, True, profile.rate)
    assert frame.samples == air_samples(len(PAYLOAD), profile)


def test_the_three_presets_have_their_lengths():
    presets = [(96, PAPER), (92, Profile()), (96, Profile(amplitude="stock"))]
    assert [len(encode(bytes(size), profile)) for size, profile in presets] == [880, 880, 960]


def test_the_papers_frame_delivers_wrong_bytes_without_a_verdict():
    [frame] = send(bytes(range(96)), PAPER, Channel(6), seed=1)
    assert frame.crc_ok is None
    assert len(frame.payload) == 96
    assert frame.payload != bytes(range(96))


def test_an_80211a_frame_holds_its_fcs():
    [frame] = decode(encode(PAYLOAD, WIFI), WIFI)
    assert frame.data == PAYLOAD + zlib.crc32(PAYLOAD).to_bytes(4, "little")


@pytest.mark.parametrize(
    ("psdu_bytes", "rate", "microseconds"),
    [(100, 6, 160), (100, 36, 44), (1000, 6, 1360), (1000, 54, 172)],
)
def test_80211a_airtime(psdu_bytes, rate, microseconds):
    assert airtime_us(psdu_bytes - 4, Profile("80211a", str(rate))) == microseconds


def test_acks_go_at_a_basic_rate():
    acks = [ack_profile(Profile("80211a", rate)) for rate in ("9", "18", "54")]
    assert [airtime_us(ACK_PAYLOAD_BYTES, ack) for ack in acks] == [44, 32, 28]


@pytest.mark.parametrize("snr_db", [5, 12, 25])
@pytest.mark.parametrize(
    "profile", [Profile(), Profile("80211a", "12")], ids=["gnuradio", "80211a"]
)
def test_reported_figures_are_the_channels(profile, snr_db):
    channel = Channel(snr_db, frequency_offset=-0.3)
    frames = [frame for seed in range(60) for frame in send(PAYLOAD, profile, channel, seed)]
    assert np.median([frame.snr_db for frame in frames]) == pytest.approx(snr_db, abs=0.4)
    assert np.median([frame.frequency_offset for frame in frames]) == pytest.approx(-0.3, abs=0.002)
    if snr_db > 10:
        per_carrier = snr_db + 10 * np.log10(64 / 52)
        assert np.median([frame.evm_db for frame in frames]) == pytest.approx(-per_carrier, abs=0.4)


def test_a_receiver_streams_and_starts_afresh():
    samples = np.concatenate([Channel(20).apply(encode(PAYLOAD, WIFI, n), n) for n in range(5)])
    receiver, data = Receiver(WIFI), samples.tobytes()
    for _ in range(2):
        early = [f for at in range(0, len(data), 1001) for f in receiver.push(data[at : at + 1001])]
        assert len(early) >= 4
        assert early + receiver.finish() == decode(samples, WIFI)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Profile("802.11a"), "Did you mean '80211a'"),
        (lambda: Profile("80211a", "qpsk"), "Unknown 80211a rate 'qpsk'"),
        (lambda: Profile("80211a", scramble=True), "'scramble' is a setting of gnuradio"),
        (lambda: encode(b"x", Profile(pilots="none")), "Unknown pilots 'none'"),
        (lambda: encode(b"", Profile()), "1 to 4091 bytes of payload, not 0"),
        (lambda: Channel(float("nan")).apply([1], 1), "finite numbers"),
        (lambda: Channel(echoes=(Echo(65, 1),)).apply([1], 1), "echo delay in samples .* not 65"),
        (lambda: Channel().apply([np.nan], 1), "finite samples"),
        (lambda: Receiver(Profile(), "cu8"), "Unknown sample type 'cu8'"),
        (lambda: airtime_us(92, Profile()), "sample rate"),
        (lambda: measure_point(WIFI, Channel(10), 4, 1, 1), "5 to 4095 bytes"),
    ],
)
def test_bad_input_is_named(attempt, message):
    with pytest.raises(BadInput, match=message):
        attempt()


def test_a_sweep_repeats_with_its_seed_and_counts_lost_frames():
    point = measure_point(Profile(), Channel(9), 92, 300, seed=1)
    assert point == measure_point(Profile(), Channel(9), 92, 300, seed=1)
    assert point != measure_point(Profile(), Channel(9), 92, 300, seed=2)
    assert 0.4 < point.per < 0.65  # theory gives 0.49
    dead = measure_point(Profile(), Channel(-20), 92, 50, seed=1)
    assert (dead.per, dead.missed, dead.ber) == (1, 50, None)


def test_theory_is_the_textbooks_for_qpsk():
    # An Eb/N0 of 9.59 dB gives one error in 100,000.
    snr_db = 9.588 + 10 * np.log10(2 * 52 / 64)
    assert ideal_raw_ber(Profile(), snr_db) == pytest.approx(1e-5, rel=0.01)


def test_a_sweep_can_be_interrupted():
    def stop():
        raise KeyboardInterrupt

    with launcher.interruptible(stop), pytest.raises(KeyboardInterrupt):
        measure_point(Profile(), Channel(9), 92, 10**9, seed=1)


@pytest.mark.parametrize("sample_type", ["cf32", "ci16", "ci8"])
@pytest.mark.parametrize("name", ["a.sigmf", "a.sigmf-data", "a.b"])
@pytest.mark.parametrize("profile", [Profile(rate="16qam", crc=False, scramble=True), WIFI])
def test_sigmf_carries_its_own_settings(tmp_path, profile, name, sample_type):
    files = write_recording(tmp_path / name, encode(PAYLOAD, profile), profile, [], sample_type)
    for path in (tmp_path / name, *files):
        assert payloads_in(path) == [PAYLOAD]


def test_a_raw_file_needs_its_format(tmp_path):
    [path] = write_recording(tmp_path / "a.cs16", encode(PAYLOAD, Profile()), Profile())
    assert payloads_in(path) == [PAYLOAD]
    path = path.rename(tmp_path / "a.dat")
    assert payloads_in(path, sample_type="ci16_le") == [PAYLOAD]
    with pytest.raises(BadInput, match="Give its format: cf32, ci16, ci8"):
        payloads_in(path)


def pair_with(folder, changes, capture=(), wrap=lambda data: data):
    meta, data = write_recording(folder / "a", encode(PAYLOAD, WIFI), WIFI)
    document = json.loads(meta.read_text())
    document["global"] |= changes
    document["captures"][0] |= capture
    meta.write_text(json.dumps(document), encoding="utf-8-sig")
    data.write_bytes(wrap(data.read_bytes()))
    return meta


def test_the_metadatas_names_may_have_either_letter_case(tmp_path):
    changes = {"core:datatype": "CF32_LE", "featherbench:profile": "802.11A"}
    assert payloads_in(pair_with(tmp_path, changes)) == [PAYLOAD]


def test_a_header_and_another_name_for_the_data_are_followed(tmp_path):
    changes = {"core:dataset": "capture.bin", "core:trailing_bytes": 1}
    meta = pair_with(tmp_path, changes, {"core:header_bytes": 3}, lambda data: b"abc" + data + b"d")
    (tmp_path / "a.sigmf-data").rename(tmp_path / "capture.bin")
    assert payloads_in(meta) == [PAYLOAD]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"core:datatype": "ri16_be"}, "a.sigmf-meta: Unknown sample type 'ri16_be'"),
        ({"core:sample_rate": 25e6}, "is at 25 Msample/s, and 802.11a needs 20"),
        ({"core:sample_rate": "fast"}, 'core:sample_rate must be a positive number, not "fast"'),
        ({"core:num_channels": 2}, "2 channels"),
        ({"core:trailing_bytes": 10**9}, "shorter than its header"),
        ({"core:dataset": "../elsewhere/a.bin"}, r"Cannot read [^.]*/a\.bin"),
        ({"core:dataset": "a\0b"}, "core:dataset"),
    ],
)
def test_bad_metadata_is_named(tmp_path, changes, message):
    with pytest.raises(BadInput, match=message):
        payloads_in(pair_with(tmp_path, changes))


ARCHIVE = sigmf_archive("a", sigmf_files(encode(PAYLOAD, WIFI), WIFI))


def test_a_compressed_archive_is_read(tmp_path):
    (path := tmp_path / "a.sigmf.gz").write_bytes(gzip.compress(ARCHIVE))
    assert payloads_in(path) == [PAYLOAD]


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
