"""The modem's Python interface."""

import math
import zlib
from statistics import NormalDist

import numpy as np
import pytest

from featherbench_runner.radio import (
    PAPER,
    Channel,
    Echo,
    Receiver,
    Waveform,
    air_samples,
    airtime_us,
    decode,
    encode,
    send,
)
from featherbench_runner.radio.airtime import ACK_PAYLOAD_BYTES, ack_profile
from featherbench_runner.radio.sweep import ideal_raw_ber, measure_point
from featherbench_runner.radio.waveform import RATES
from featherbench_runner.system import launcher
from featherbench_runner.system.errors import BadInput

pytestmark = pytest.mark.quick

PAYLOAD = bytes(range(92))
WAVEFORMS = [Waveform(phy, rate) for phy, rates in RATES.items() for rate in rates]
WIFI = Waveform("80211a", "24")


@pytest.mark.parametrize("profile", WAVEFORMS, ids=lambda profile: profile.rate)
def test_a_frame_crosses_a_channel_with_every_fault(profile):
    channel = Channel(35, 0.4, 0.2, 30, (Echo(3, 0.4, 1),), phase_noise=0.01, clip_db=12)
    [frame] = send(PAYLOAD, profile, channel, seed=1)
    assert (frame.payload, frame.crc_ok, frame.rate) == (PAYLOAD, True, profile.rate)
    assert frame.samples == air_samples(len(PAYLOAD), profile)


def test_the_three_presets_have_their_lengths():
    presets = [(96, PAPER), (92, Waveform()), (96, Waveform(amplitude="stock"))]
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
    assert airtime_us(psdu_bytes - 4, Waveform("80211a", str(rate))) == microseconds


def test_acks_go_at_a_basic_rate():
    acks = [ack_profile(Waveform("80211a", rate)) for rate in ("9", "18", "54")]
    assert [airtime_us(ACK_PAYLOAD_BYTES, ack) for ack in acks] == [44, 32, 28]


@pytest.mark.parametrize("snr_db", [5, 12, 25])
@pytest.mark.parametrize(
    "profile", [Waveform(), Waveform("80211a", "12")], ids=["gnuradio", "80211a"]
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
        (lambda: Waveform("802.11a"), "Did you mean '80211a'"),
        (lambda: Waveform("80211a", "qpsk"), "Unknown 80211a rate 'qpsk'"),
        (lambda: Waveform("80211a", scramble=True), "'scramble' is a setting of gnuradio"),
        (lambda: encode(b"x", Waveform(pilots="none")), "Unknown pilots 'none'"),
        (lambda: encode(b"", Waveform()), "1 to 4091 bytes of payload, not 0"),
        (lambda: Channel(float("nan")).apply([1], 1), "finite numbers"),
        (lambda: Channel(echoes=(Echo(65, 1),)).apply([1], 1), "echo delay in samples .* not 65"),
        (lambda: Channel().apply([np.nan], 1), "finite samples"),
        (lambda: Receiver(Waveform(), "cu4"), "Unknown sample type 'cu4'"),
        (lambda: airtime_us(92, Waveform()), "sample rate"),
        (lambda: measure_point(WIFI, Channel(10), 4, 1, 1), "5 to 4095 bytes"),
    ],
)
def test_bad_input_is_named(attempt, message):
    with pytest.raises(BadInput, match=message):
        attempt()


def test_a_sweep_repeats_with_its_seed_and_counts_lost_frames():
    point = measure_point(Waveform(), Channel(9), 92, 300, seed=1)
    assert point == measure_point(Waveform(), Channel(9), 92, 300, seed=1)
    assert point != measure_point(Waveform(), Channel(9), 92, 300, seed=2)
    assert 0.4 < point.per < 0.65  # theory gives 0.49
    dead = measure_point(Waveform(), Channel(-20), 92, 50, seed=1)
    assert (dead.per, dead.missed, dead.ber) == (1, 50, None)


def test_theory_is_the_textbooks_for_qpsk():
    # An Eb/N0 of 9.59 dB gives one error in 100,000.
    snr_db = 9.588 + 10 * np.log10(2 * 52 / 64)
    assert ideal_raw_ber(Waveform(), snr_db) == pytest.approx(1e-5, rel=0.01)


def test_a_sweep_can_be_interrupted():
    def stop():
        raise KeyboardInterrupt

    with launcher.interruptible(stop), pytest.raises(KeyboardInterrupt):
        measure_point(Waveform(), Channel(9), 92, 10**9, seed=1)


def test_only_gnu_radios_16qam_is_worse_than_the_textbooks():
    """Its labels are not Gray-coded, and 802.11a's are."""
    step = math.sqrt(64 / 52 / 5)  # at an SNR of 0 dB
    beyond = [NormalDist().cdf(-distance * step) for distance in (1, 3, 5)]
    textbook = (3 * beyond[0] + 2 * beyond[1] - beyond[2]) / 4
    assert ideal_raw_ber(Waveform("80211a", "24"), 0) == pytest.approx(textbook)
    assert ideal_raw_ber(Waveform("gnuradio", "16qam"), 0) == pytest.approx(0.38, abs=0.005)
