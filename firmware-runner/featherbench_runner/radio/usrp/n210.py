"""One N210 through UHD's Python API. It moves samples and knows no modem."""

import importlib
import math
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from ...system.errors import BadInput, CheckFailed, ToolMissing
from .. import Samples
from .settings import UsrpSettings, device_arguments, lo_offset_hz

WAIT_SECONDS = 0.1  # of one call
STALL_SECONDS = 1.0  # with no progress, and for an oscillator to lock
_BUFFER_SAMPLES = 16_384
_ANTENNAS = {"rx": "RX2", "tx": "TX/RX"}
_TUNING_TOLERANCE_HZ = 100
_RESTART_DELAY_SECONDS = 0.05
_DAMAGED = ("underflow", "underflow_in_packet", "seq_error", "seq_error_in_packet", "time_error")


def import_uhd() -> Any:
    try:
        return importlib.import_module("uhd")
    except ImportError as error:
        raise ToolMissing(
            f"UHD's Python module is missing ({error}). Install Debian's python3-uhd, and run "
            "Featherbench in a Python that can import it."
        ) from error


class N210:
    def __init__(
        self, uhd: Any, address: str | None, settings: UsrpSettings, sample_rate: float
    ) -> None:
        settings.require_confirmation()
        arguments = device_arguments(address)
        self._uhd, self._name = uhd, f"The USRP at {address}"
        try:
            self._usrp = uhd.usrp.MultiUSRP(arguments)
        except (RuntimeError, LookupError, OSError) as error:
            raise CheckFailed(
                f"{self._name} does not open. Check its power, cable and subnet. UHD says: {error}"
            ) from error
        self.gains_db = {
            "rx": self._set_up("rx", settings, sample_rate, settings.rx_gain_db),
            "tx": self._set_up("tx", settings, sample_rate, settings.tx_gain_db),
        }
        formats = uhd.usrp.StreamArgs("fc32", "sc16")
        formats.channels = [0]
        self._rx, self._tx = self._usrp.get_rx_stream(formats), self._usrp.get_tx_stream(formats)

    def _set_up(
        self, way: str, settings: UsrpSettings, sample_rate: float, gain_db: float | None
    ) -> float:
        """UHD moves a request that it cannot meet and carries on, so each is read back."""

        def get(what: str, *arguments: object) -> Any:
            return getattr(self._usrp, f"get_{way}_{what}")(*arguments)

        def put(what: str, value: object) -> None:
            getattr(self._usrp, f"set_{way}_{what}")(value)

        def require_within(what: str, value: float, unit: str) -> None:
            low, high = get(f"{what}_range").start(), get(f"{what}_range").stop()
            if not low <= value <= high:
                raise BadInput(
                    f"{self._name} takes a {way} {what} of {low:g} to {high:g} {unit}, "
                    f"not {value:g}."
                )

        put("rate", sample_rate)
        if not math.isclose(get("rate"), sample_rate, rel_tol=1e-6):
            raise CheckFailed(f"{self._name} set {get('rate'):g} samples/s, not {sample_rate:g}.")
        frequency = settings.frequency_hz or 0
        require_within("freq", frequency, "Hz")
        put("freq", self._uhd.types.TuneRequest(frequency, lo_offset_hz(sample_rate)))
        if abs(get("freq") - frequency) > _TUNING_TOLERANCE_HZ:
            raise CheckFailed(f"{self._name} tuned to {get('freq'):,.0f} Hz, not {frequency:,.0f}.")
        if gain_db is None:
            gains = get("gain_range")
            gain_db = gains.start() if way == "tx" else (gains.start() + gains.stop()) / 2
        require_within("gain", gain_db, "dB")
        put("gain", gain_db)
        if _ANTENNAS[way] not in get("antennas"):
            raise CheckFailed(f"{self._name} has no port {_ANTENNAS[way]}: {get('antennas')}.")
        put("antenna", _ANTENNAS[way])
        deadline = time.monotonic() + STALL_SECONDS
        while "lo_locked" in get("sensor_names") and not get("sensor", "lo_locked").to_bool():
            if time.monotonic() > deadline:
                raise CheckFailed(f"{self._name}: its {way} oscillator does not lock.")
            time.sleep(WAIT_SECONDS / 10)
        return float(get("gain"))

    def transmit(self, burst: Samples) -> str:
        """Returns `burst_ack`, `unconfirmed`, or the event that damaged the burst."""
        samples = np.ascontiguousarray(burst, np.complex64)
        if not (peak := np.abs(samples.view(np.float32)).max()) <= 1:
            raise BadInput(f"The burst would clip: it peaks at {peak:.3g}, and 1 is full scale.")
        types = self._uhd.types
        metadata = types.TXMetadata()
        metadata.start_of_burst = True
        sent, deadline = 0, time.monotonic() + STALL_SECONDS
        try:
            while sent < len(samples):
                if taken := self._tx.send(samples[sent:], metadata, WAIT_SECONDS):
                    metadata.start_of_burst = False
                    sent, deadline = sent + taken, time.monotonic() + STALL_SECONDS
                elif time.monotonic() > deadline:
                    raise CheckFailed(f"{self._name} took only {sent} of {len(samples)} samples.")
        finally:
            metadata.start_of_burst, metadata.end_of_burst = False, True
            self._tx.send(np.zeros(0, np.complex64), metadata, WAIT_SECONDS)

        message, outcome = types.TXAsyncMetadata(), "unconfirmed"
        codes = types.TXMetadataEventCode
        while time.monotonic() < deadline and self._tx.recv_async_msg(message, WAIT_SECONDS):
            if message.event_code == codes.burst_ack:
                return outcome if outcome in _DAMAGED else "burst_ack"
            outcome = next(
                (n for n in _DAMAGED if message.event_code == getattr(codes, n)), outcome
            )
        return outcome

    def _command(self, mode: str, delay_seconds: float = 0) -> None:
        types = self._uhd.types
        command = types.StreamCMD(getattr(types.StreamMode, mode))
        command.stream_now = not delay_seconds
        if delay_seconds:
            now = self._usrp.get_time_now().get_real_secs()
            command.time_spec = types.TimeSpec(now + delay_seconds)
        self._rx.issue_stream_cmd(command)

    def listen(self, take: Callable[[Samples | None], None], is_over: Callable[[], bool]) -> None:
        """`take` gets each run of samples, and None wherever some were lost."""
        types = self._uhd.types
        codes, metadata = types.RXMetadataErrorCode, types.RXMetadata()
        buffer = np.zeros(_BUFFER_SAMPLES, np.complex64)
        deadline = time.monotonic() + STALL_SECONDS
        try:
            self._command("start_cont")
            while not is_over():
                count = self._rx.recv(buffer, metadata, WAIT_SECONDS)
                code = metadata.error_code
                if code not in (codes.none, codes.timeout, codes.overflow, codes.late):
                    raise CheckFailed(f"{self._name}: its stream broke: {metadata.strerror()}")
                if code == codes.overflow:
                    take(None)
                elif code == codes.late:
                    self._command("start_cont", _RESTART_DELAY_SECONDS)
                if count:
                    take(buffer[:count].copy())
                    deadline = time.monotonic() + STALL_SECONDS
                elif time.monotonic() > deadline:
                    raise CheckFailed(f"{self._name} gave no samples for {STALL_SECONDS:g} s.")
        finally:
            self._command("stop_cont")
            deadline = time.monotonic() + STALL_SECONDS
            while self._rx.recv(buffer, metadata, WAIT_SECONDS) and time.monotonic() < deadline:
                pass
