"""Cycle counts from elsewhere, such as a paper's, put through the timeline on the paper's link."""

from dataclasses import dataclass

from ..radio import air_samples
from ..system.errors import unknown_name
from .air import SimulatedAir
from .device_end import Reaction
from .exchange import Exchange, Side
from .links import PAPER_FRAME_BYTES, PaperLink
from .result import ROLES, Role, Span
from .run import DEFAULT_CLOCK_MHZ

# Who opens, and for each message what its receiver computes: KDFs, MICs of the other side's nonce
# or hello, and MICs of the suite.
_SCHEDULES: dict[str, tuple[Role, tuple[tuple[int, int, int], ...]]] = {
    "wifi": ("server", ((1, 1, 0), (1, 2, 0), (0, 1, 1), (0, 0, 1))),
    "coap": ("client", ((0, 0, 0), (0, 0, 0), (0, 0, 0), (1, 1, 0), (1, 2, 1), (0, 1, 1))),
}


@dataclass(frozen=True)
class Replayed:
    total_ms: float
    crypto_ms: float
    air_ms: float
    timeline: tuple[Span, ...]


class _Script:
    """Stands for either end. A frame holds only its message's number."""

    def __init__(self, opener: Role, cycles: list[int]) -> None:
        self._opener, self._cycles = opener, cycles

    def _after(self, number: int, cycles: int) -> Reaction:
        last = len(self._cycles)
        frames = (bytes([number + 1]).ljust(PAPER_FRAME_BYTES, b"\0"),) if number < last else ()
        return Reaction(0, frames, "established" if number >= last - 1 else "running", 0, 0, cycles)

    def start(self, role: Role, configuration: bytes, random: bytes) -> Reaction:
        return self._after(0, 0) if role == self._opener else self.timeout()

    def receive(self, frame: bytes, random: bytes) -> Reaction:
        return self._after(frame[0], self._cycles[frame[0] - 1])

    def timeout(self) -> Reaction:
        return Reaction(0, (), "running", 0, 0, 0)

    def name_of(self, frame: bytes, sender: Role) -> str:
        return f"message {frame[0]}"

    def wifi_header(self, frame: bytes, sender: Role, number: int, is_record: bool) -> bytes:
        return b""


def replay(
    protocol: str,
    kdf_cycles: int,
    mic_cycles: int,
    hello_mic_cycles: int | None = None,
    clock_mhz: float = DEFAULT_CLOCK_MHZ,
    frame_ms: float | None = None,
) -> Replayed:
    """`mic_cycles` is of 16 bytes. Four of coap's MICs cover a 32-byte hello: `hello_mic_cycles`,
    by default the same. `frame_ms` replaces the link's own time for each message."""
    if protocol not in _SCHEDULES:
        raise unknown_name("protocol to replay", protocol, _SCHEDULES)
    opener, schedule = _SCHEDULES[protocol]
    share_cycles = hello_mic_cycles if protocol == "coap" and hello_mic_cycles else mic_cycles
    script = _Script(
        opener, [k * kdf_cycles + s * share_cycles + m * mic_cycles for k, s, m in schedule]
    )
    sides = {role: Side(script, b"", clock_mhz, "published") for role in ROLES}
    link = PaperLink()
    if frame_ms is not None:
        link.sample_rate = 1000 * air_samples(PAPER_FRAME_BYTES, link.profile) / frame_ms
    exchange = Exchange(sides, script, link, SimulatedAir(), seed=0)
    exchange.shake_hands()

    def spent(kind: str) -> float:
        return sum(span.duration_ms for span in exchange.spans if span.kind == kind)

    return Replayed(exchange.total_ms, spent("compute"), spent("air"), tuple(exchange.spans))
