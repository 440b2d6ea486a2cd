"""The modem and real GNU Radio decode each other."""

import random

import numpy as np
import pytest

from featherbench_runner.radio import PAPER, Channel, Waveform, decode, encode, peer

PAYLOADS = [random.Random(size).randbytes(size) for size in (1, 2, 11, 92, 96, 200, 255)]
STOCK = [
    Waveform(amplitude="stock"),
    Waveform(rate="bpsk", pilots="polarity"),
    Waveform(amplitude="stock", scramble=True, pilots="polarity"),
]


def describe(profile):
    return "-".join(map(str, profile.as_request().values()))


@pytest.mark.parametrize("profile", STOCK, ids=describe)
def test_we_send_and_receive_what_gnu_radio_sends(profile):
    theirs = peer.transmit(PAYLOADS, profile)
    ours = np.concatenate([encode(payload, profile, n) for n, payload in enumerate(PAYLOADS)])
    assert np.abs(ours - theirs).max() < 1e-4
    frames = decode(theirs, profile)
    assert [(frame.payload, frame.crc_ok) for frame in frames] == [(p, True) for p in PAYLOADS]
    assert [frame.number for frame in frames] == list(range(len(PAYLOADS)))


@pytest.mark.parametrize("profile", [Waveform(), PAPER, *STOCK], ids=describe)
def test_gnu_radio_receives_what_we_send(tmp_path, profile):
    channel = Channel(35, frequency_offset=0.3)
    frames = [channel.apply(encode(payload, profile, n), n) for n, payload in enumerate(PAYLOADS)]
    np.concatenate([*frames, np.zeros(2000, np.complex64)]).tofile(tmp_path / "ours.cf32")
    assert peer.receive(tmp_path / "ours.cf32", profile) == PAYLOADS
