"""Compiles the ends of the handshakes to WebAssembly, for the dashboard's live handshake.

Writes `PROTOCOL.SCHEME.CONSTRUCTION.wasm` to wasm/dist/handshakes.
"""

from functools import partial
from itertools import product

from emscripten import build_all, build_module, link_options, publish

from featherbench_runner.building.program import Program
from featherbench_runner.schemes.catalogue import find_scheme
from featherbench_runner.schemes.sources import REFERENCE
from featherbench_runner.targets.core import HOST, find_core

FOLDERS = {"wifi": "four-way", "coap": "six-way"}
CONSTRUCTIONS = {"ace": "paper", "spix": "paper", "wage": "paper", "ascon-aead128": "generic"}
CALLS = "bytes start receive timeout next_frame patience status reason traffic_key protect open"
EXPORTS = ["malloc", *(f"endpoint_{name}" for name in CALLS.split())]


def program_of(protocol: str, scheme: str) -> Program:
    keys = f"lwc-keys-{CONSTRUCTIONS[scheme]}"
    folders = ["endpoint", "lwc-keys", keys, "lwc-session", FOLDERS[protocol]]
    also = [f"protocols/{folder}" for folder in folders]
    return find_scheme(scheme).program(REFERENCE, find_core(HOST), also)


def module_of(program: Program) -> bytes:
    """Unoptimised, in one call: nothing here is timed, and it builds in half the time."""
    arguments = [*link_options(EXPORTS), "-I.", *program.units]
    return build_module(program, arguments)


def build() -> dict[str, bytes]:
    programs = {
        f"{protocol}.{scheme}.{CONSTRUCTIONS[scheme]}.wasm": program_of(protocol, scheme)
        for protocol, scheme in product(FOLDERS, CONSTRUCTIONS)
    }
    return build_all({name: partial(module_of, it) for name, it in programs.items()})


if __name__ == "__main__":
    publish("handshakes", build)
