"""What carries one burst of the modem from an end to the other."""

from dataclasses import dataclass
from typing import Protocol

from .. import radio
from ..radio import Channel, Frame, Waveform
from .result import Role


@dataclass(frozen=True)
class Heard:
    frame: Frame | None  # None if nothing was found
    duration_ms: float | None = None  # where a real clock timed the passage


class Air(Protocol):
    def send(
        self, payload: bytes, profile: Waveform, sender: Role, number: int, seed: int
    ) -> Heard: ...


@dataclass(frozen=True)
class SimulatedAir:
    snr_db: float | None = None

    def send(
        self, payload: bytes, profile: Waveform, sender: Role, number: int, seed: int
    ) -> Heard:
        found = radio.send(payload, profile, Channel(self.snr_db), seed, number)
        return Heard(max(found, key=lambda frame: frame.crc_ok is not False, default=None))
