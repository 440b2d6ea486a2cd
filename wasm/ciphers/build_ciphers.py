"""Compiles every scheme's `ref` to WebAssembly, for the dashboard's vectors page.

Writes `NAME.wasm` and its description `NAME.json` to wasm/dist/ciphers.
"""

import json
import os
import sys
from dataclasses import asdict, replace
from pathlib import Path

from featherbench_runner import conda, launcher
from featherbench_runner.cache import cached_file
from featherbench_runner.catalogue import REFERENCE, Scheme, schemes
from featherbench_runner.core import HOST, find_core
from featherbench_runner.errors import CheckFailed, FeatherbenchError
from featherbench_runner.program import Kind, Program
from featherbench_runner.sources import write_files

OUTPUT = Path(__file__).resolve().parents[1] / "dist" / "ciphers"

ENTRY_POINTS: dict[Kind, list[str]] = {
    "aead": ["crypto_aead_encrypt", "crypto_aead_decrypt"],
    "hash": ["crypto_hash"],
    "mac": ["crypto_mac_setup", "crypto_mac"],
    "cipher": ["crypto_cipher_setup", "crypto_cipher_encrypt"],
}
COMPILE = ["-O3", "-I.", "-c"]
# conda-forge pairs Emscripten with a Binaryen too old for it, which only an -O0 link does without.
LINK = ["-O0", "-sSTANDALONE_WASM", "-sASSERTIONS=0", "--no-entry", "-o", "module.wasm"]


def emcc(arguments: list[str], folder: Path, program: Program) -> None:
    tools = conda.prefix("emscripten") / "bin"
    environment = {"PATH": f"{tools}{os.pathsep}{os.environ['PATH']}"}
    finished = launcher.run([str(tools / "emcc"), *arguments], folder, seconds=900, env=environment)
    if finished.status:
        raise CheckFailed(f"{program.name} does not build as WebAssembly:\n{finished.output}")


def with_variable_sizes(program: Program) -> Program:
    """For a scheme with `other_sizes`: one module serves them all, through `use_sizes`."""
    header = program.files["api.h"] + (
        b"#undef CRYPTO_NPUBBYTES\n#undef CRYPTO_ABYTES\nextern unsigned nonce_bytes, tag_bytes;\n"
        b"#define CRYPTO_NPUBBYTES nonce_bytes\n#define CRYPTO_ABYTES tag_bytes\n"
    )
    setter = (
        f"unsigned nonce_bytes = {program.sizes.nonce}, tag_bytes = {program.sizes.output};\n"
        "void use_sizes(unsigned nonce, unsigned tag) { nonce_bytes = nonce; tag_bytes = tag; }\n"
    )
    files = {**program.files, "api.h": header, "use_sizes.c": setter.encode()}
    return replace(program, files=files, units=(*program.units, "use_sizes.c"))


def module_of(scheme: Scheme, program: Program) -> bytes:
    exported = ["malloc", *ENTRY_POINTS[scheme.kind]]
    if scheme.other_sizes.tag:
        program = with_variable_sizes(program)
        exported.append("use_sizes")
    if scheme.permutation:
        exported.append("crypto_permutation_steps")
    link = [*LINK, "-sEXPORTED_FUNCTIONS=" + ",".join(f"_{name}" for name in exported)]

    def make() -> bytes:
        print(f"Compiling {scheme.name} to WebAssembly", file=sys.stderr, flush=True)
        with launcher.scratch_folder() as folder:
            write_files(folder, program.files)
            emcc([*COMPILE, *program.units], folder, program)
            emcc([*link, *(f"{Path(unit).stem}.o" for unit in program.units)], folder, program)
            return (folder / "module.wasm").read_bytes()

    compiler = conda.pinned_version("emscripten", "emscripten")
    return cached_file(("wasm", compiler, COMPILE, link, program.digest), make).read_bytes()


def description_of(scheme: Scheme, program: Program, place: int) -> bytes:
    """`web/src/ciphers/scheme.ts` reads this."""
    shown = {
        "name",
        "title",
        "kind",
        "standing",
        "summary",
        "vectors",
        "permutation",
        "other_sizes",
    }
    description = scheme.model_dump(include=shown) | {
        "colour": place if scheme.colour is None else scheme.colour,
        "sizes": asdict(program.sizes),
    }
    return json.dumps(description).encode()


def build() -> None:
    files = {}
    for place, scheme in enumerate(schemes().values()):
        program = scheme.program(REFERENCE, find_core(HOST))
        files[f"{scheme.name}.wasm"] = module_of(scheme, program)
        files[f"{scheme.name}.json"] = description_of(scheme, program, place)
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
