"""The modem: its sensitivity, its speed beside GNU Radio's, its memory, and its page."""

import json
import random
import statistics
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from featherbench_runner.radio import Channel, Waveform, encode, native, peer, sweep
from featherbench_runner.radio.recording import open_recording
from featherbench_runner.radio.waveform import RATES, WIFI
from featherbench_runner.system import launcher
from featherbench_runner.system.errors import CheckFailed
from featherbench_runner.system.paths import asset

from ..staging.processes import Server
from .figure import Figure
from .recordings import losses, recorded_at

_RUNS = 5
_FRAMES = 2000
_GOOD_SNR = Channel(snr_db=30)
_WIFI_TARGETS_DB = (1.4, 3.1, 4.5, 7.0, 10.0, 13.3, 17.3, 18.8)
_LONG_RECORDING_BYTES = 2 * 10**9
_PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def _msamples_a_second(file: Path, seconds: list[float]) -> float:
    return file.stat().st_size / 8e6 / statistics.median(seconds)


def _our_speed(file: Path, waveform: Waveform, sample_rate: float | None = None) -> float:
    """From opening the file to holding each frame as a Python object."""
    seconds = []
    for _ in range(_RUNS):
        started = time.process_time()
        with open_recording(file, sample_rate=sample_rate) as recording:
            good = sum(frame.crc_ok is True for frame in recording.frames(waveform))
        seconds.append(time.process_time() - started)
        if good != _FRAMES:
            raise CheckFailed(f"Only {good} of the {_FRAMES} timed frames were decoded.")
    return _msamples_a_second(file, seconds)


def _write_paper_frames(file: Path) -> None:
    payloads, waveform = random.Random(1), Waveform()
    frames = [
        _GOOD_SNR.apply(encode(payloads.randbytes(92), waveform, n), n) for n in range(_FRAMES)
    ]
    np.concatenate([*frames, np.zeros(2000, np.complex64)]).tofile(file)


def _against_gnu_radio(file: Path) -> Figure:
    waveform = Waveform()
    theirs = _msamples_a_second(file, peer.receive_seconds(file, waveform, _RUNS))
    ours = _our_speed(file, waveform)
    note = f"{ours:.1f} against {theirs:.2f} Msample per CPU-second of GNU Radio {peer.version()}"
    return Figure(
        "Receive speed, 11-symbol frames", "times GNU Radio", ours / theirs, 35, "higher", note
    )


def _wifi_speeds(file: Path) -> Iterator[Figure]:
    payloads, waveform = random.Random(1), Waveform(WIFI, "54")
    frames = [encode(payloads.randbytes(996), waveform, n) for n in range(_FRAMES)]
    # The whole burst passes as one, so that there is noise but no gap.
    (samples := _GOOD_SNR.apply(np.concatenate(frames), 1)).tofile(file)
    name, note = "802.11a receive, back to back at 54 Mbit/s", native.call("vector_path")[0]
    unit = "Msample per CPU-second"
    yield Figure(name, unit, _our_speed(file, waveform), 20, "higher", note)
    recorded_at(25e6, samples).tofile(file)
    speed = _our_speed(file, waveform, 25e6)
    yield Figure(f"{name}, from 25 Msample/s", unit, speed, 25, "higher", "the target is real time")


def _sensitivity(name: str, waveform: Waveform, frame_bytes: int, target_db: float) -> Figure:
    """The lowest SNR, in steps of 0.1 dB, at which at most a tenth of the frames are lost."""

    def error_rate(tenths: int) -> float:
        channel = Channel(tenths / 10, frequency_spread=sweep.default_spread(waveform))
        return sweep.measure_point(waveform, channel, frame_bytes, _FRAMES, seed=1).per

    target = round(target_db * 10)
    at_target = error_rate(target)
    # Three decibels below any of the targets is below what an ideal receiver needs.
    failing, passing = (target - 30, target) if at_target <= 0.1 else (target, target + 100)
    while passing - failing > 1:
        middle = (failing + passing) // 2
        failing, passing = (failing, middle) if error_rate(middle) <= 0.1 else (middle, passing)
    note = f"{at_target:.2%} are lost at the target"
    return Figure(f"SNR for 10 % packet errors, {name}", "dB", passing / 10, target_db, note=note)


def _memory(frames: Path) -> Figure:
    content, long = frames.read_bytes(), frames.with_name("long.cf32")
    with long.open("wb") as file:
        while file.tell() < _LONG_RECORDING_BYTES:
            file.write(content)
    command = [sys.executable, "-m", "featherbench", "modem", "decode", str(long), "--json"]
    # A small parent, since a child's peak starts from its parent's size.
    finished = launcher.run(
        [sys.executable, "-c", _PEAK_MEMORY, *command], long.parent, seconds=600
    )
    if finished.status:
        raise CheckFailed(finished.output)
    summary, kibibytes = finished.output.splitlines()
    return Figure("Memory to decode 2 GB", "MB", int(kibibytes) * 1024 / 1e6, 100, note=summary)


def _longest_page_task(data: Path) -> Figure:
    name, script = (
        "Longest task of the radio page while a slider moves",
        asset("e2e/radio-bench.js"),
    )
    if not script.is_file():
        return Figure(name, "ms", None, 50, note="The page is timed from a checkout.")
    server = Server(data, "--no-sweep", "--no-worker")
    try:
        command = [launcher.require("node", ["nodejs"]), str(script), server.url]
        finished = launcher.run(command, script.parent, seconds=300)
    finally:
        server.stop()
    if finished.status:
        raise CheckFailed(f"The browser could not be timed:\n{finished.output[-2000:]}")
    found = json.loads(finished.output.splitlines()[-1])
    return Figure(name, "ms", found["longest"], 50, note=f"of {found['tasks']:,} tasks")


def figures() -> Iterator[Figure]:
    yield _sensitivity("92 bytes and CRC", Waveform(), 92, 10.6)
    for rate, target_db in zip(RATES[WIFI], _WIFI_TARGETS_DB, strict=True):
        yield _sensitivity(f"802.11a at {rate} Mbit/s", Waveform(WIFI, rate), 1000, target_db)
    yield from losses()
    with launcher.scratch_folder() as folder:
        yield from _wifi_speeds(folder / "wifi.cf32")
        _write_paper_frames(frames := folder / "paper.cf32")
        yield _memory(frames)
        yield _against_gnu_radio(frames)
        yield _longest_page_task(folder / "data")
