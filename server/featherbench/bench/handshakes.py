"""The handshake's computation against Yi, Gong and Mandal's, and how soon a job returns."""

import time
from collections.abc import Iterator

from featherbench_db.published import published_figures
from featherbench_runner.planning.handshakes import HandshakeRequest, shake_hands
from featherbench_runner.planning.selection import built_in_candidates

from .figure import Figure, measured

_GAINS = {"ace": 5, "spix": 5, "wage": 1.7}
_CALLS = {"kdf": 2, "mic": 6}
_MIC_BYTES = 16


def figures() -> Iterator[Figure]:
    published = {
        (each.scheme, each.target, each.operation): each.cycles
        for each in published_figures()
        if (each.paper, each.source) == ("yi-gong-mandal", "paper") and each.operation in _CALLS
    }
    for scheme, target in dict.fromkeys(key[:2] for key in published):
        theirs = sum(calls * published[scheme, target, name] for name, calls in _CALLS.items())
        ours = sum(
            calls * measured(f"{scheme}/fast", target, _MIC_BYTES, operation=name)["cycles"]
            for name, calls in _CALLS.items()
        )
        name, note = f"{scheme} on {target}: 2 KDFs and 6 MICs", f"{theirs / ours:.2f} times fewer"
        goal, rival = int(theirs / _GAINS[scheme]), f"{theirs:,} (Yi, Gong and Mandal)"
        yield Figure(name, "cycles", ours, goal, note=note, rival=rival)

    for target in ("atmega128", "msp430", "cortex-m3"):
        request = HandshakeRequest(scheme="spix", protocol="coap", target=target)
        for _ in ("cold", "warm"):
            started = time.perf_counter()
            shake_hands(request, built_in_candidates(["spix"]), lambda stage: None)
        seconds, note = time.perf_counter() - started, "the job's work, without the queue"
        yield Figure(f"Warm 6-way handshake on {target}", "s", seconds, 5, note=note, is_timed=True)
