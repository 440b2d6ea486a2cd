"""Compiles the ends of the handshakes to WebAssembly, for the dashboard's live handshake.

Writes `PROTOCOL.SCHEME.PROFILE.wasm` to wasm/dist/handshakes.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from build_ciphers import LINK, emcc

from featherbench_runner import conda, launcher
from featherbench_runner.cache import cached_file
from featherbench_runner.catalogue import REFERENCE, find_scheme
from featherbench_runner.core import HOST, find_core
from featherbench_runner.errors import FeatherbenchError
from featherbench_runner.program import Program
from featherbench_runner.sources import write_files

OUTPUT = Path(__file__).resolve().parents[1] / "dist" / "handshakes"

FOLDERS = {"wifi": "four-way", "coap": "six-way"}
PROFILES = {"ace": "paper", "spix": "paper", "wage": "paper", "ascon-aead128": "generic"}
CALLS = "bytes start receive timeout next_frame patience status reason traffic_key protect open"
EXPORTS = ",".join(["_malloc", *(f"_endpoint_{name}" for name in CALLS.split())])
# Unoptimised, in one call: nothing here is timed, and it builds in half the time.
FLAGS = [*LINK, "-I.", f"-sEXPORTED_FUNCTIONS={EXPORTS}"]


def program_of(protocol: str, scheme: str) -> Program:
    keys = f"lwc-keys-{PROFILES[scheme]}"
    folders = ["endpoint", "lwc-keys", keys, "lwc-session", FOLDERS[protocol]]
    also = [f"protocols/{folder}" for folder in folders]
    return find_scheme(scheme).program(REFERENCE, find_core(HOST), also)


def module_of(program: Program) -> bytes:
    def make() -> bytes:
        print(
            f"Compiling a handshake with {program.scheme} to WebAssembly",
            file=sys.stderr,
            flush=True,
        )
        with launcher.scratch_folder() as folder:
            write_files(folder, program.files)
            emcc([*FLAGS, *program.units], folder, program)
            return (folder / "module.wasm").read_bytes()

    compiler = conda.pinned_version("emscripten", "emscripten")
    return cached_file(("wasm", compiler, FLAGS, program.digest), make).read_bytes()


def build() -> None:
    programs = {
        f"{protocol}.{scheme}.{PROFILES[scheme]}.wasm": program_of(protocol, scheme)
        for protocol, scheme in product(FOLDERS, PROFILES)
    }
    with ThreadPoolExecutor(2) as pool:
        files = dict(zip(programs, pool.map(module_of, programs.values()), strict=True))
    write_files(OUTPUT, files)
    for path in OUTPUT.iterdir():
        if path.name not in files:
            path.unlink()


if __name__ == "__main__":
    try:
        build()
    except FeatherbenchError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_status)
