"""The links: how a message becomes bursts, and how long those and the gaps between them take."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any

from ..radio import PAPER, Waveform, air_samples, airtime
from ..radio.waveform import GNURADIO, WIFI, WIFI_SAMPLE_RATE
from ..system.errors import BadInput, unknown_name
from .air import Air
from .framing import acknowledgement
from .result import Basis, Fate, Role, Span, peer_of

PAPER_LINK = "paper"
PAPER_FRAME_BYTES, PAPER_KBPS = 96, 16.82
DEFAULT_SAMPLE_RATE = 1e6
_SAMPLE_RATES = (1e3, 1e9)
_WIFI_TRIES, _MOST_BACKOFF_SLOTS = 7, 1023
_RX_START_US = 25  # how long 802.11a takes to notice that an ACK has begun
_RETRY_BIT = 0x08


@dataclass
class Passage:
    """One message's way across. Its spans are timed from 0, and say nothing of the message."""

    sender: Role
    spans: list[Span] = field(default_factory=list)
    end_ms: float = 0
    received: bytes | None = None
    arrived_ms: float | None = None
    retries: int = 0

    def add(self, duration_ms: float, **fields: Any) -> None:
        fields = {"role": self.sender, "phase": "handshake"} | fields
        self.spans.append(Span(start_ms=self.end_ms, duration_ms=duration_ms, **fields))
        self.end_ms += duration_ms


class Link(ABC):
    phy: str
    basis: Basis = "modelled"
    notes: tuple[str, ...] = ()

    def __init__(self, title: str, profile: Waveform, sample_rate: float) -> None:
        self.title, self.profile, self.sample_rate = title, profile, sample_rate

    @abstractmethod
    def carry(self, frame: bytes, header: bytes, sender: Role, air: Air, chance: Random) -> Passage:
        """`header` makes an 802.11 frame of it, for the link that needs one."""

    def profile_of(self, kind: str) -> Waveform:
        return airtime.ack_profile(self.profile) if kind == "ack" else self.profile

    def _burst(
        self, passage: Passage, payload: bytes, air: Air, chance: Random, kind: str = "air"
    ) -> bytes | None:
        """What the receiver passes on. Without a CRC that may be damaged."""
        profile = self.profile_of(kind)
        sender = peer_of(passage.sender) if kind == "ack" else passage.sender
        number, seed = chance.randrange(1, 128), chance.getrandbits(48)
        heard = air.send(payload, profile, sender, number, seed)
        frame = heard.frame
        usable = frame and frame.crc_ok is not False and len(frame.payload) == len(payload)
        received = frame.payload if frame and usable else None
        passage.add(
            heard.duration_ms or airtime.airtime_us(len(payload), profile, self.sample_rate) / 1000,
            kind=kind,
            role=sender,
            label="ACK" if kind == "ack" else "",
            basis=self.basis if heard.duration_ms is None else "timed",
            fate=fate_of(payload, received),
            hex=payload.hex(),
            number=number,
            channel_seed=seed if heard.duration_ms is None else None,
            snr_db=frame.snr_db if frame else None,
            evm_db=frame.evm_db if frame else None,
        )
        return received


def fate_of(sent: bytes, received: bytes | None) -> Fate:
    return "lost" if received is None else "delivered" if received == sent else "corrupted"


class PaperLink(Link):
    phy = PAPER_LINK
    basis = "published"
    notes = (
        "Airtime is 768 bits a frame at the 16.82 kbit/s that the paper measured. It gives no "
        "sample rate; the one here makes the modem's frame last as long.",
        "A message of another length is cut into 96-byte frames and padded. Its length and the "
        "frames' order are taken as known to the receiver.",
    )

    def __init__(self, rate: str | None = None, sample_rate: float | None = None) -> None:
        if (rate or PAPER.rate).lower() != PAPER.rate or sample_rate is not None:
            raise BadInput(
                "The paper link is QPSK at 16.82 kbit/s. For another rate or sample rate, choose "
                "the phy gnuradio or 80211a."
            )
        seconds = 8 * PAPER_FRAME_BYTES / (1000 * PAPER_KBPS)
        title = f"The paper's link, {PAPER_KBPS} kbit/s"
        super().__init__(title, PAPER, air_samples(PAPER_FRAME_BYTES, PAPER) / seconds)

    def carry(self, frame: bytes, header: bytes, sender: Role, air: Air, chance: Random) -> Passage:
        passage, size = Passage(sender), PAPER_FRAME_BYTES
        pieces = [
            self._burst(passage, frame[start : start + size].ljust(size, b"\0"), air, chance)
            for start in range(0, len(frame), size)
        ]
        if None not in pieces:
            passage.received = b"".join(filter(None, pieces))[: len(frame)]
            passage.arrived_ms = passage.end_ms
        return passage


class GnuRadioLink(Link):
    phy = GNURADIO
    notes = ("Each message is one frame with a CRC-32. There is no gap and no acknowledgement.",)

    def __init__(self, rate: str | None = None, sample_rate: float | None = None) -> None:
        sample_rate = DEFAULT_SAMPLE_RATE if sample_rate is None else sample_rate
        lowest, highest = _SAMPLE_RATES
        if not lowest <= sample_rate <= highest:
            raise BadInput(
                f"The sample rate must be {lowest:,.0f} to {highest:,.0f} a second, "
                f"not {sample_rate:g}."
            )
        profile = Waveform(GNURADIO, rate or "")
        title = f"GNU Radio OFDM, {profile.rate.upper()} at {sample_rate / 1e6:g} Msample/s"
        super().__init__(title, profile, sample_rate)

    def carry(self, frame: bytes, header: bytes, sender: Role, air: Air, chance: Random) -> Passage:
        passage = Passage(sender)
        passage.received = self._burst(passage, frame, air, chance)
        passage.arrived_ms = None if passage.received is None else passage.end_ms
        return passage


class WifiLink(Link):
    phy = WIFI
    notes = (
        f"Each try waits for DIFS and a random backoff, and is acknowledged; a frame gets "
        f"{_WIFI_TRIES} tries. No other station contends, and the two ends never collide.",
    )

    def __init__(self, rate: str | None = None, sample_rate: float | None = None) -> None:
        if sample_rate not in (None, WIFI_SAMPLE_RATE):
            raise BadInput(f"802.11a is at 20 Msample/s, not {sample_rate:g} samples a second.")
        profile = Waveform(WIFI, rate or "")
        super().__init__(f"802.11a at {profile.rate} Mbit/s", profile, WIFI_SAMPLE_RATE)

    def carry(self, frame: bytes, header: bytes, sender: Role, air: Air, chance: Random) -> Passage:
        passage, window, whole = Passage(sender), airtime.FIRST_BACKOFF_SLOTS, header + frame

        def pause(label: str, microseconds: float) -> None:
            passage.add(microseconds / 1000, kind="gap", label=label, basis=self.basis)

        for attempt in range(_WIFI_TRIES):
            passage.retries = attempt
            slots = chance.randint(0, window)
            pause(f"DIFS and {slots} backoff slots", airtime.DIFS_US + slots * airtime.SLOT_US)
            received = self._burst(passage, whole, air, chance)
            if received is None:
                pause("ACK time-out", airtime.SIFS_US + airtime.SLOT_US + _RX_START_US)
            else:
                if passage.received is None:  # the MAC drops later copies by sequence number
                    passage.received, passage.arrived_ms = received[len(header) :], passage.end_ms
                pause("SIFS", airtime.SIFS_US)
                if self._burst(passage, acknowledgement(sender), air, chance, "ack"):
                    break
            window = min(2 * window + 1, _MOST_BACKOFF_SLOTS)
            whole = whole[:1] + bytes([whole[1] | _RETRY_BIT]) + whole[2:]
        return passage


LINKS: dict[str, Callable[[str | None, float | None], Link]] = {
    link.phy: link for link in (PaperLink, GnuRadioLink, WifiLink)
}


def find_link(phy: str, rate: str | None = None, sample_rate: float | None = None) -> Link:
    if phy.lower() not in LINKS:
        raise unknown_name("phy", phy, LINKS)
    return LINKS[phy.lower()](rate, sample_rate)
