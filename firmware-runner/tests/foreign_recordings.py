"""Recordings of 802.11a frames as other programs write them, for the runner's and the browser's
tests. `python foreign_recordings.py FOLDER` writes them and prints what each must give."""

import json
import sys
import tarfile
from itertools import pairwise
from pathlib import Path

import numpy as np
from sigmf import SigMFFile

from featherbench_runner.radio import Waveform, encode
from featherbench_runner.radio.waveform import with_crc

PAYLOADS = [bytes([number]) * 150 for number in range(3)]
PSDUS = [with_crc(payload).hex() for payload in PAYLOADS]
LENGTH, STARTS = 6000, [500, 2300, 4100]
WIDE = ("cf32", "cf64", "ci32", "ci16", "cu32", "cu16")
DATATYPES = [*(f"{name}_{order}" for name in WIDE for order in ("le", "be")), "ci8", "cu8"]


def noise(length, power):
    return np.random.default_rng(1).normal(0, (power / 2) ** 0.5, 2 * length).view(complex)


def signal():
    samples = noise(LENGTH, 1e-5)
    for start, payload in zip(STARTS, PAYLOADS, strict=True):
        frame = encode(payload, Waveform("80211a", "36"), start)
        samples[start:][: len(frame)] += frame * np.exp(0.02j * np.arange(len(frame)) + 1j * start)
    return samples


def at_rate(samples, rate, offset_hz=0):
    """By a transform of the whole, which shares nothing with the modem's filter."""
    half, length = len(samples) // 2, round(len(samples) * rate / 20e6)
    bins = np.insert(np.fft.fft(samples), half, np.zeros(length - len(samples)))
    shift = np.exp(2j * np.pi * offset_hz / rate * np.arange(length))
    return np.fft.ifft(bins) * length / len(samples) * shift


def packed(samples, datatype="cf32_le"):
    bits = int(datatype[2:].split("_")[0])
    part = np.dtype(f"{'>' if datatype.endswith('be') else '<'}{datatype[1]}{bits // 8}")
    parts = np.ascontiguousarray(samples, complex).view(float)
    if part.kind != "f":
        parts = np.rint((np.clip(parts, -1, 0.99) + (part.kind == "u")) * 2 ** (bits - 1))
    return parts.astype(part).tobytes()


class Cases(dict):
    """Each has the files in the order of dropping, of which the last is the one named."""

    def __init__(self, root):
        self.root = Path(root)

    def pair(self, name, data, captures=(), files=("a.sigmf-data", "a.sigmf-meta"), **fields):
        (folder := self.root / name).mkdir()
        fields = {"datatype": "cf32_le", "sample_rate": 20e6, "version": "1.2.0"} | fields
        document = {
            "global": {f"core:{key}": value for key, value in fields.items()},
            "captures": [{f"core:{key}": value for key, value in it.items()} for it in captures],
            "annotations": [],
        }
        for file in files:
            is_meta = file.lower().endswith("-meta")
            (folder / file).write_bytes(json.dumps(document).encode() if is_meta else data)
        paths = [str(folder / file) for file in files]
        self[name] = {"files": paths, "options": {}, "starts": STARTS, "psdus": PSDUS}
        return self[name]


def _datatypes(cases, samples):
    for datatype in DATATYPES:
        cases.pair(datatype, packed(samples, datatype), datatype=datatype)
    both = np.c_[noise(LENGTH, 0.01), samples]
    cases.pair("second channel", packed(both), num_channels=2)["options"] = {"channel": 1}
    cases.pair("swapped back", packed(1j * samples.conj()))["options"] = {"swap_iq": True}
    case = cases.pair("cut in mid-sample", packed(samples)[:-3])
    case["warning"] = "ends inside a sample"


def _names(cases, samples):
    data, named = packed(samples), {"dataset": "rx 1.dat"}
    cases.pair("capitals", data, files=("A.SIGMF-META", "A.SIGMF-DATA"))
    cases.pair("dataset by its metadata", data, files=("rx 1.dat", "a.sigmf-meta"), **named)
    cases.pair("dataset by itself", data, files=("a.sigmf-meta", "rx 1.dat"), **named)
    case = cases.pair("dataset in an archive", data, files=("a.sigmf-meta", "rx 1.dat"), **named)
    with tarfile.open(path := Path(case["files"][0]).with_name("B.SIGMF"), "w") as archive:
        for file in map(Path, case["files"]):
            archive.add(file, f"b/{file.name}")
    case["files"] = [str(path)]
    for ending in ("", ".gz", ".xz", ".zip"):
        case = cases.pair(f"the sigmf package's archive{ending}", data)
        recording = SigMFFile(Path(case["files"][1]).read_text(), case["files"][0])
        recording.tofile(path := Path(case["files"][0]).with_name(f"b.sigmf{ending}"))
        case |= {"files": [str(path)], "in_browser": ending in ("", ".gz")}


def _captures(cases, samples):
    # Two of the headers lie inside a frame, and none is a whole number of samples.
    cuts, data = [0, 900, 2000, 4444, LENGTH], b""
    for start, end in pairwise(cuts):
        data += b"\x7f" * 13 + packed(samples[start:end])
    for name, offset, shift in (
        ("headers", 0, 0),
        ("absolute", 10**12, 10**12),
        ("relative", 77, 0),
    ):
        captures = [{"sample_start": cut + shift, "header_bytes": 13} for cut in cuts[:-1]]
        case = cases.pair(name, data + b"end", captures, offset=offset, trailing_bytes=3)
        case["starts"] = [start + offset for start in STARTS]

    whole = [{"sample_start": cut, "global_index": 10**6 + cut} for cut in (0, 2800, 10**9)]
    cases.pair("captures with no gap", packed(samples), whole)
    gap = [{"sample_start": 0, "global_index": 0}, {"sample_start": 2800, "global_index": 2900}]
    case = cases.pair("gap", packed(np.delete(samples, range(2800, 2900))), gap)
    case |= {"starts": [500, 4000], "psdus": PSDUS[::2], "warning": "1 frame seems cut short"}
    for kept in (130, 260, 340):
        case = cases.pair(f"{kept} samples of a preamble", packed(samples[: STARTS[2] + kept]))
        case |= {"starts": STARTS[:2], "psdus": PSDUS[:2], "warning": "1 frame seems cut short"}


def _rates(cases, samples):
    for rate, offset_hz in ((20.01e6, 0), (25e6, 0), (30.72e6, 0), (50e6, 0), (40e6, -5e6)):
        received = at_rate(samples, rate, offset_hz)
        received += 0.06j * received.conj() + 0.1
        name = f"{rate / 1e6:g} Msample, {offset_hz / 1e6:g} MHz off"
        case = cases.pair(name, packed(received, "ci16_le"), datatype="ci16_le", sample_rate=rate)
        case["options"] = {"offset_hz": offset_hz}
        case["starts"] = [start * rate / 20e6 for start in STARTS]


def _upsets_off_centre(cases, samples):
    """Each lies in a pause, so it costs no frame."""
    for name, place, change in (
        ("dropout", slice(3400, 3800), lambda part: 0),
        ("overload", slice(0, 300), lambda part: 50 + 50j),
        ("step in the offset", slice(3900, None), lambda part: part + 0.1j),
    ):
        received = at_rate(samples, 40e6, 5e6) + 0.06
        received[place] = change(received[place])
        case = cases.pair(name, packed(received), sample_rate=40e6)
        case |= {"options": {"offset_hz": 5e6}, "starts": [2 * start for start in STARTS]}


def _without_frames(cases, samples):
    tone = 0.3 * np.exp(2j * np.pi * 0.125 * np.arange(LENGTH))
    headless = samples.copy()
    for start in STARTS:
        headless[start + 320 : start + 1100] = 0
    far = np.tile(at_rate(samples, 50e6, 12.5e6), 4)
    for name, data, datatype, rate, seen in (
        ("silence", np.zeros(LENGTH), "ci8", 20e6, "All 6000 samples are zero"),
        ("noise", noise(LENGTH, 0.01), "cf32_le", 20e6, "is -20.0 dB against an amplitude of 1"),
        ("low gain", noise(LENGTH, 5e-5), "ci8", 20e6, "gain was too low"),
        ("clipping", noise(LENGTH, 1), "cu8", 20e6, "% of the values are clipped"),
        ("tone", tone + noise(LENGTH, 0.01), "cf32_le", 20e6, "tone at \\+2.5 MHz holds 90 %"),
        ("no headers", headless, "cf32_le", 20e6, "3 preambles have no valid header"),
        ("swapped", 1j * samples.conj(), "cf32_le", 20e6, "With I and Q swapped, it has good"),
        ("off centre", far, "cf32_le", 50e6, "around \\+12.[3-7]\\d* MHz"),
    ):
        case = cases.pair(name, packed(data, datatype), datatype=datatype, sample_rate=rate)
        case |= {"starts": [], "psdus": [], "seen": seen}


def _refused(cases, samples):
    required = [{"name": "packed12", "version": "1.0.0", "optional": False}]
    for name, refusal, fields in (
        ("slow", "at 10 Msample/s, below the signal's rate of 20 Msample/s", {"sample_rate": 1e7}),
        ("real", "real-valued \\(rf32_le\\)", {"datatype": "rf32_le"}),
        ("no channel chosen", "has 2 channels", {"num_channels": 2}),
        ("required extension", "requires the extension 'packed12'", {"extensions": required}),
        ("metadata alone", "core:metadata_only", {"metadata_only": True}),
        ("too short", "shorter than its header", {"trailing_bytes": 10**9}),
    ):
        cases.pair(name, packed(samples), **fields)["refusal"] = refusal
    unsorted = [{"sample_start": 9}, {"sample_start": 3}]
    cases.pair("unsorted", b"", unsorted)["refusal"] = "Capture 2: core:sample_start goes back"
    case = cases.pair("outside the band", b"", sample_rate=25e6)
    case |= {"options": {"offset_hz": 5e6}, "refusal": "4.219 MHz off centre at most"}
    optional = [required[0] | {"optional": True}]
    cases.pair("optional extension", packed(samples), extensions=optional)


def write_cases(folder):
    cases, samples = Cases(folder), signal()
    for write in (
        _datatypes,
        _names,
        _captures,
        _rates,
        _upsets_off_centre,
        _without_frames,
        _refused,
    ):
        write(cases, samples)
    return cases


if __name__ == "__main__":
    print(json.dumps(write_cases(sys.argv[1])))
