"""Stands in for the `uhd` module. It opens no socket: what one radio sends crosses the simulated
channel to the others, and each fault is played where a test lists it."""

import threading
import time
from collections import deque
from types import SimpleNamespace

import numpy as np

from featherbench_runner.radio import Channel

RX_CODES = ("none", "timeout", "late", "broken_chain", "overflow", "alignment", "bad_packet")
TX_CODES = (
    *("burst_ack", "underflow", "underflow_in_packet"),
    *("seq_error", "seq_error_in_packet", "time_error"),
)
_RANGES = {"freq": (400e6, 4.4e9), "gain": (0, 31.5)}  # an SBX


class Strict:
    """Takes only the attributes that its class lists, all of which the real module must have."""

    def __setattr__(self, name, value):
        getattr(type(self), name)
        super().__setattr__(name, value)


class TXMetadata(Strict):
    start_of_burst = end_of_burst = False


class TXAsyncMetadata(Strict):
    event_code = None


class RXMetadata(Strict):
    error_code = "none"

    def strerror(self):
        return f"ERROR_CODE_{self.error_code.upper()}"


class StreamCMD(Strict):
    stream_now, time_spec, _mode = False, None, None

    def __init__(self, mode):
        self._mode = mode


class StreamArgs(Strict):
    channels = ()

    def __init__(self, host_format, wire_format):
        assert (host_format, wire_format) == ("fc32", "sc16")


def _names(*names):
    return SimpleNamespace(**{name: name for name in names})


class StandIn:
    """`reads` lists what successive reads of a burst give, `events` what follows each burst."""

    def __init__(self, reads=(), events=(), most_sent=10**9, faults=()):
        self.reads, self.events = deque(reads), deque(events)
        self.most_sent, self.faults = most_sent, faults
        self.log, self.radios, self.lock = [], [], threading.Lock()
        self.usrp = SimpleNamespace(MultiUSRP=self._open, StreamArgs=StreamArgs)
        self.types = SimpleNamespace(
            TuneRequest=lambda frequency, offset: (frequency, offset),
            TimeSpec=float,
            StreamCMD=StreamCMD,
            StreamMode=_names("start_cont", "stop_cont"),
            RXMetadata=RXMetadata,
            RXMetadataErrorCode=_names(*RX_CODES),
            TXMetadata=TXMetadata,
            TXAsyncMetadata=TXAsyncMetadata,
            TXMetadataEventCode=_names(*TX_CODES),
        )

    def _open(self, arguments):
        self.log.append(("MultiUSRP", arguments))
        if "open" in self.faults:
            raise RuntimeError("LookupError: KeyError: No devices found")
        self.radios.append(Radio(self))
        return self.radios[-1]


class Radio:
    """Is also its own two streamers."""

    def __init__(self, uhd):
        self.uhd, self.values = uhd, {}
        self.streaming, self.burst, self.event = False, None, None
        self.heard = np.zeros(0, np.complex64)

    def __getattr__(self, name):
        verb, way, what = name.split("_", 2)

        def call(*arguments):
            self.uhd.log.append((name, *arguments))
            return self._set(way, what, *arguments) if verb == "set" else self._get(way, what)

        return call

    def _set(self, way, what, value):
        if what == "rate":
            value = 100e6 / (round(100e6 / value) + ("rate" in self.uhd.faults))
        if what == "freq":
            value = value[0] + 1e6 * ("tuning" in self.uhd.faults)
        self.values[way, what] = np.clip(value, *_RANGES[what]) if what in _RANGES else value

    def _get(self, way, what):
        if what.endswith("_range"):
            low, high = _RANGES[what.removesuffix("_range")]
            return SimpleNamespace(start=lambda: low, stop=lambda: high)
        return {
            **{name: value for (each, name), value in self.values.items() if each == way},
            "antennas": ["TX/RX", "RX2"],
            "sensor_names": ["lo_locked"],
            "sensor": SimpleNamespace(to_bool=lambda: "lock" not in self.uhd.faults),
            "now": SimpleNamespace(get_real_secs=time.monotonic),
            "stream": self,
        }[what]

    def issue_stream_cmd(self, command):
        self.uhd.log.append(("issue_stream_cmd", command._mode, command.stream_now))
        self.streaming = command._mode == "start_cont"

    def recv(self, buffer, metadata, timeout):
        assert buffer.dtype == np.complex64
        time.sleep(0.001)
        metadata.error_code = "none"
        with self.uhd.lock:
            if not self.streaming or "deaf" in self.uhd.faults:
                self.heard, metadata.error_code = self.heard[:0], "timeout"
                return 0
            if not len(self.heard):
                buffer[:256] = 0
                return 256
            read = self.uhd.reads.popleft() if self.uhd.reads else len(buffer)
            if isinstance(read, str):
                metadata.error_code = read
                return 0
            taken, self.heard = self.heard[:read], self.heard[read:]
        buffer[: len(taken)], buffer[len(taken) :] = taken, np.nan
        return len(taken)

    def send(self, samples, metadata, timeout):
        assert samples.dtype == np.complex64
        assert samples.flags.c_contiguous
        self.uhd.log.append(("send", len(samples), metadata.end_of_burst))
        if len(samples):
            assert metadata.start_of_burst == (not self.burst)
        self.burst = [*(self.burst or []), *samples[: self.uhd.most_sent]]
        if metadata.end_of_burst:
            self._radiate(np.array(self.burst, np.complex64))
            self.burst = None
        return min(len(samples), self.uhd.most_sent)

    def _radiate(self, burst):
        self.event = self.uhd.events.popleft() if self.uhd.events else "burst_ack"
        if len(burst) and self.event in ("burst_ack", None):
            arriving = Channel(snr_db=30, frequency_offset=0.3).apply(burst, seed=1)
            with self.uhd.lock:
                for radio in self.uhd.radios:
                    if radio is not self and radio.streaming:
                        radio.heard = arriving

    def recv_async_msg(self, metadata, timeout):
        metadata.event_code, self.event = self.event, None
        return metadata.event_code is not None
