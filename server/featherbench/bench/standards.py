"""WPA2, DTLS, EDHOC, their hashes, and one handshake over each link. Only EDHOC has a goal."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from featherbench_db.models import Json
from featherbench_runner.handshake.edhoc import Edhoc
from featherbench_runner.planning.handshakes import HandshakeRequest, shake_hands
from featherbench_runner.planning.selection import built_in_candidates
from featherbench_runner.targets.core import microcontrollers

from .figure import Figure, measured

_LINKS = (("paper", None), ("gnuradio", None), ("80211a", "6"), ("80211a", "54"))
_EDHOC_CHIP, _EDHOC_CYCLES = "nrf52840", 4_000_000


def _handshake(**fields: Any) -> Json:
    request = HandshakeRequest(**fields)
    candidates = built_in_candidates([request.what]) if request.what else None
    return asdict(shake_hands(request, candidates, lambda stage: None)[0])


def _standard(protocol: str, target: str) -> Figure:
    client, server = _handshake(protocol=protocol, target=target, phy="80211a")["ends"]
    facts = [
        f"{server['title'].lower()} {server['cycles']:,}",
        *(f"{cost['name']} {cost['cycles']:,}" for cost in client["costs"]),
        f"flash {client['flash_bytes']:,} B",
        f"RAM {max(client['ram_bytes'], server['ram_bytes']):,} B",
    ]
    name = f"{protocol} on {target}, {client['title'].lower()}"
    return Figure(name, f"{client['accuracy']} cycles", client["cycles"], note="; ".join(facts))


def _edhoc(target: str, most_cycles: int | None = None) -> Figure:
    found = _handshake(protocol="edhoc", target=target, phy="80211a")
    end = max(found["ends"], key=lambda each: each["cycles"])
    facts = [
        f"the {end['title']}",
        f"public-key work {end['public_key_cycles']:,}",
        f"flash {end['flash_bytes']:,} B",
        f"RAM {max(each['ram_bytes'] for each in found['ends']):,} B",
    ]
    name, unit = f"edhoc on {target}, the dearer end", f"{end['accuracy']} cycles"
    return Figure(name, unit, end["cycles"], most_cycles, note="; ".join(facts))


def figures() -> Iterator[Figure]:
    targets = [core.name for core in microcontrollers()]
    for protocol in ("wpa2", "dtls"):
        for target in targets:
            yield _standard(protocol, target)
    yield _edhoc(_EDHOC_CHIP, _EDHOC_CYCLES)
    yield from (_edhoc(core.name) for core in microcontrollers() if not Edhoc.is_slow_on(core))
    for scheme in ("sha1", "sha256"):
        for target in targets:
            found = measured(f"{scheme}/fast", target, 1024)
            name, unit = f"{scheme}/fast on {target}, 1,024 bytes", f"{found['accuracy']} cycles"
            yield Figure(name, unit, found["cycles"], note=f"flash {found['flash_bytes']:,} B")
    for phy, rate in _LINKS:
        found = _handshake(scheme="spix", target="msp430", phy=phy, rate=rate)
        note = f"computing {found['crypto_ms']:.1f}; on the air {found['air_ms']:.1f}"
        name = f"wifi with spix on msp430 at 16 MHz: {found['link']['title']}"
        yield Figure(name, "ms", found["total_ms"], note=note)
