"""An end's energy, estimated from its cycles and from the time that its radio is on."""

from collections.abc import Sequence

from ..targets.parts import Part, part_of
from ..targets.target import find_target
from .result import Energy, Role, Span

RADIO = "ESP8266EX"
# In 802.11g, as the NodeMCU documentation quotes its datasheet.
_RADIO_VOLTS, _SENDING_MA, _LISTENING_MA = 3.3, 140, 56


def part_for(target: str) -> Part | None:
    return part_of(find_target(target))


def processor_microjoules(part: Part, cycles: int) -> float:
    return cycles * part.volts * part.milliamps / part.current_mhz / 1000


def air_microjoules(duration_ms: float) -> float:
    """One radio sends, and the other listens."""
    return _RADIO_VOLTS * (_SENDING_MA + _LISTENING_MA) * duration_ms


def energy_of(
    part: Part, role: Role, spans: Sequence[Span], total_ms: float, clock_mhz: float
) -> Energy:
    own = [span for span in spans if span.role == role]
    cycles = sum(span.cycles or 0 for span in own)
    sending_ms = sum(span.duration_ms for span in own if span.kind in ("air", "ack"))
    computing_ms = sum(span.duration_ms for span in own if span.kind == "compute")
    listening_ms = max(total_ms - sending_ms - computing_ms, 0)
    source = "from its datasheet" if part.current_confirmed else "not confirmed in its datasheet"
    assumptions = [
        f"The {part.title} draws {part.milliamps:g} mA at {part.volts:g} V and "
        f"{part.current_mhz:g} MHz ({source}). A cycle is assumed to cost the same at "
        f"{clock_mhz:g} MHz, and sleep to cost nothing.",
        f"The radio is assumed to be an {RADIO} on every link: {_SENDING_MA} mA to send and "
        f"{_LISTENING_MA} mA to listen, at {_RADIO_VOLTS} V (second-hand figures). It listens "
        "whenever this end neither sends nor computes.",
    ]
    return Energy(
        part=part.name,
        processor_uj=processor_microjoules(part, cycles),
        radio_uj=_RADIO_VOLTS * (_SENDING_MA * sending_ms + _LISTENING_MA * listening_ms),
        assumptions=tuple(assumptions),
    )
