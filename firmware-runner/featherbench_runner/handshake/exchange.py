"""One handshake as a simulation of events: two processors, their timers, and one shared medium."""

import heapq
import itertools
import math
import typing
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random

from ..system.errors import CheckFailed
from .air import Air
from .device_end import RANDOM_BYTES, REASONS, UNANSWERED, WRONG_MIC, Output, Reaction
from .links import Link, Passage, fate_of
from .protocol import Record
from .result import ROLES, Basis, Message, Phase, Role, Span, peer_of

_MOST_EVENTS = 2000
AFTER_TIMEOUT = "React to the time-out"


class Party(typing.Protocol):
    def start(self, role: Role, configuration: bytes, random: bytes) -> Reaction: ...

    def receive(self, frame: bytes, random: bytes) -> Reaction: ...

    def timeout(self) -> Reaction: ...


class Wording(typing.Protocol):
    def name_of(self, frame: bytes, sender: Role) -> str: ...

    def wifi_header(self, frame: bytes, sender: Role, number: int, is_record: bool) -> bytes: ...


@dataclass
class Side:
    party: Party
    configuration: bytes
    clock_mhz: float
    basis: Basis
    last: Reaction = field(init=False)
    # Since it last took a frame: each verdict, with the latest message that got it.
    refusals: dict[int, str] = field(default_factory=dict)
    heard_ms: float = -math.inf  # when a frame last reached it
    free_ms: float = 0
    settled_ms: float | None = None  # when it was established or failed
    timer_set_ms: float | None = None
    frames_sent: int = 0


class Exchange:
    """With no time-out, nothing is sent twice; `longest_wait_ms` then says what one must allow."""

    def __init__(
        self,
        sides: Mapping[Role, Side],
        wording: Wording,
        link: Link,
        air: Air,
        seed: int,
        timeout_ms: float = math.inf,
    ) -> None:
        self.sides, self._wording, self._link, self._air = sides, wording, link, air
        self._timeout_ms = timeout_ms
        # Apart, so that a seed gives the same nonces on every link.
        self._secrets = {role: Random(f"{seed} {role}") for role in ROLES}
        self._chance = Random(f"{seed} link")
        self._events: list[tuple[float, int, Callable[[float], None]]] = []
        self._order = itertools.count()
        self._medium_free_ms = 0.0
        self.spans: list[Span] = []
        self.messages: dict[Phase, list[Message]] = {"handshake": [], "data": []}
        self.causes: list[Span] = []  # for each message of the handshake, what made it
        self.retransmissions = 0
        self.longest_wait_ms = 0.0

    @property
    def established(self) -> bool:
        return all(side.last.status == "established" for side in self.sides.values())

    @property
    def total_ms(self) -> float:
        """Until both ends hold the key, or else until the last thing has happened."""
        if self.established:
            return max(side.settled_ms or 0 for side in self.sides.values())
        return max(span.start_ms + span.duration_ms for span in self.spans)

    def shake_hands(self) -> None:
        for role, side in self.sides.items():
            reaction = side.party.start(role, side.configuration, self._random(role))
            self._act(role, 0, "Start", reaction)
        for _ in range(_MOST_EVENTS):
            if not self._events or self.established:
                return
            time_ms, _, event = heapq.heappop(self._events)
            event(time_ms)
        raise CheckFailed(
            f"The two ends are still answering each other after {_MOST_EVENTS} events."
        )

    def explain(self, role: Role, verdict: int) -> str | None:
        """An end that runs out of tries cannot tell silence from answers that were no good."""
        own, others = self.sides[role].refusals, self.sides[peer_of(role)].refusals
        if verdict != UNANSWERED or not (own or others):
            return REASONS.get(verdict)
        if WRONG_MIC in own:
            return "the answers had a wrong MIC or tag"
        if WRONG_MIC in others:
            return "its tries were refused for a wrong MIC or tag"
        return "no valid answer arrived"

    def _random(self, role: Role) -> bytes:
        return self._secrets[role].randbytes(RANDOM_BYTES)

    def _at(self, time_ms: float, event: Callable[[float], None]) -> None:
        heapq.heappush(self._events, (time_ms, next(self._order), event))

    def _compute(
        self,
        role: Role,
        now_ms: float,
        label: str,
        done: Reaction | Output,
        message: int | None = None,
    ) -> float:
        side = self.sides[role]
        span = Span(
            kind="compute",
            role=role,
            phase="handshake" if isinstance(done, Reaction) else "data",
            label=label,
            start_ms=max(now_ms, side.free_ms),
            duration_ms=done.cycles / side.clock_mhz / 1000,
            basis=side.basis,
            cycles=done.cycles,
            public_key_cycles=done.public_key_cycles if isinstance(done, Reaction) else None,
            stall_cycles=done.stall_cycles if isinstance(done, Reaction) else 0,
            message=message,
            refusal=self.explain(role, done.verdict),
        )
        self.spans.append(span)
        side.free_ms = span.start_ms + span.duration_ms
        return side.free_ms

    def _act(
        self, role: Role, now_ms: float, label: str, reaction: Reaction, message: int | None = None
    ) -> None:
        side = self.sides[role]
        side.last = reaction
        done_ms = self._compute(role, now_ms, label, reaction, message)
        if reaction.status != "running" and side.settled_ms is None:
            side.settled_ms = done_ms
        sends_nothing = message is not None and not reaction.frames
        if sends_nothing and reaction.patience:  # its timer runs on
            return
        if side.timer_set_ms is not None:
            self.longest_wait_ms = max(self.longest_wait_ms, now_ms - side.timer_set_ms)
        side.timer_set_ms = None
        self._at(done_ms, partial(self._send_flight, role, reaction, self.spans[-1]))

    def _send_flight(self, role: Role, reaction: Reaction, cause: Span, now_ms: float) -> None:
        for frame in reaction.frames:
            self.causes.append(cause)
            name = self._wording.name_of(frame, role)
            passage, start_ms = self._transmit(role, now_ms, frame, name, "handshake")
            now_ms = start_ms + passage.end_ms
            index = len(self.messages["handshake"]) - 1
            self.retransmissions += passage.retries + self.messages["handshake"][-1].retransmission
            if passage.received is not None and passage.arrived_ms is not None:
                arrive = partial(self._arrive, peer_of(role), passage.received, index)
                self._at(start_ms + passage.arrived_ms, arrive)
        if reaction.patience:
            self.sides[role].timer_set_ms = now_ms
            if math.isfinite(self._timeout_ms):
                expiry_ms = now_ms + reaction.patience * self._timeout_ms
                self._at(expiry_ms, partial(self._expire, role, now_ms))

    def _transmit(
        self, role: Role, now_ms: float, frame: bytes, name: str, phase: Phase
    ) -> tuple[Passage, float]:
        side, earlier = self.sides[role], self.messages[phase]
        header = self._wording.wifi_header(frame, role, side.frames_sent, phase == "data")
        side.frames_sent += 1
        passage = self._link.carry(frame, header, role, self._air, self._chance)
        start_ms = max(now_ms, self._medium_free_ms)
        self._medium_free_ms = start_ms + passage.end_ms
        self.spans += [
            replace(
                span,
                start_ms=start_ms + span.start_ms,
                phase=phase,
                label=span.label or name,
                message=len(earlier),
            )
            for span in passage.spans
        ]
        message = Message(
            name=name,
            sender=role,
            phase=phase,
            bytes=len(frame),
            hex=frame.hex(),
            sent_ms=start_ms + next(it.start_ms for it in passage.spans if it.kind == "air"),
            arrived_ms=None if passage.arrived_ms is None else start_ms + passage.arrived_ms,
            fate=fate_of(frame, passage.received),
            retransmission=any((each.sender, each.name) == (role, name) for each in earlier),
        )
        earlier.append(message)
        return passage, start_ms

    def _arrive(self, role: Role, frame: bytes, index: int, now_ms: float) -> None:
        side = self.sides[role]
        if now_ms < side.free_ms:
            self._at(side.free_ms, partial(self._arrive, role, frame, index))
            return
        reaction = side.party.receive(frame, self._random(role))
        name = self.messages["handshake"][index].name
        side.refusals = side.refusals | {reaction.verdict: name} if reaction.verdict else {}
        side.heard_ms = now_ms
        self._act(role, now_ms, f"Receive {name}", reaction, index)

    def _expire(self, role: Role, set_ms: float, now_ms: float) -> None:
        side = self.sides[role]
        if side.timer_set_ms != set_ms or not side.last.patience:
            return
        wait = Span(
            kind="wait",
            role=role,
            phase="handshake",
            label="No valid answer" if side.heard_ms >= set_ms else "No answer",
            start_ms=set_ms,
            duration_ms=now_ms - set_ms,
            basis="modelled",
        )
        self.spans.append(wait)
        self._act(role, now_ms, AFTER_TIMEOUT, side.party.timeout())

    def send_record(
        self, record: Record, sealed: Output, open_record: Callable[[bytes], Output]
    ) -> Output | None:
        """Once, after all else. Gives what the other end made of it, or None if it was lost."""
        now_ms = max(self._medium_free_ms, *(side.free_ms for side in self.sides.values()))
        index = len(self.messages["data"])
        now_ms = self._compute(record.sender, now_ms, f"Protect {record.name}", sealed, index)
        passage, start_ms = self._transmit(record.sender, now_ms, sealed.data, record.name, "data")
        if passage.received is None or passage.arrived_ms is None:
            return None
        opened, arrived_ms = open_record(passage.received), start_ms + passage.arrived_ms
        self._compute(peer_of(record.sender), arrived_ms, f"Open {record.name}", opened, index)
        return opened
