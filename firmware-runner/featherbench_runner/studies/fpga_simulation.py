"""Runs a design's test bench in Icarus Verilog."""

import itertools
import random
import struct
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..checking.answers import reference_answers
from ..fpga.design import BENCH, Design, run_tool
from ..kinds import find_operation
from ..kinds.common.vector import Vector, flip_bit
from ..schemes.catalogue import find_scheme
from ..system import launcher
from ..system.errors import CheckFailed
from ..system.files import write_files

WORD_BYTES = 16
_SAMPLED_RECORDS = 64
_TIMED_BLOCKS = 8
_STALL_PERCENT = 40


@dataclass(frozen=True)
class Frame:
    vector: Vector
    decrypt: bool = False
    reset_after: int = 0  # cycles; 0 lets it finish


@dataclass(frozen=True)
class Played:
    cycles: list[int]  # at which each word came out
    data: bytes
    is_authentic: bool


def _simulate(design: Design, words: bytes, **parameters: int) -> str:
    parameters |= design.parameters | {"WORDS": len(words) // WORD_BYTES}
    with launcher.scratch_folder() as folder:
        given = {BENCH: design.bench, **design.sources}
        write_files(folder, {**given, "words.hex": words.hex("\n", -WORD_BYTES).encode()})
        settings = (f"-Pbench.{name}={value}" for name, value in parameters.items())
        run_tool("iverilog", "-o", "bench", *settings, *given, folder=folder)
        return run_tool("vvp", "-n", "bench", folder=folder)


def _played(output: str) -> Played:
    rows = [line.split()[1:] for line in output.splitlines() if line.startswith("out ")]
    try:
        data = bytes.fromhex("".join(row[1] for row in rows))
    except ValueError:
        raise CheckFailed("The design put out undefined bits.") from None
    return Played([int(row[0]) for row in rows], data, bool(rows) and rows[-1][2:] == ["1"])


def _padded(data: bytes, filler: bytes) -> bytes:
    return data + filler[: -len(data) % WORD_BYTES]


def _frame_words(frame: Frame) -> bytes:
    """As the CCM bench reads them. The unused bytes of a word are noise."""
    vector, noise = frame.vector, random.Random(frame.vector.output).randbytes(WORD_BYTES)
    length = len(vector.message)
    parts = (vector.output[:length], vector.output[length:]) if frame.decrypt else (vector.message,)
    given = b"".join(_padded(part, noise) for part in (vector.ad, *parts))
    tag_size = (len(vector.output) - length - 2) // 2
    header = (
        len(given) // WORD_BYTES,
        frame.reset_after,
        frame.decrypt,
        tag_size,
        len(vector.ad),
        length,
    )
    return struct.pack(">2I4H", *header) + vector.key + _padded(vector.nonce, noise) + given


def _expected(frame: Frame) -> bytes:
    vector, length = frame.vector, len(frame.vector.message)
    parts = (
        (vector.message, b"\0")
        if frame.decrypt
        else (vector.output[:length], vector.output[length:])
    )
    return b"".join(_padded(part, bytes(WORD_BYTES)) for part in parts)


def play_frames(design: Design, frames: Sequence[Frame], stall_percent: int = 0) -> list[Played]:
    """Raises unless each frame that is not broken off comes out right."""
    output = _simulate(design, b"".join(map(_frame_words, frames)), STALL_PERCENT=stall_percent)
    played = [_played(part) for part in output.split("end\n")[:-1]]
    if len(played) != len(frames):
        raise CheckFailed(f"The engine hung in frame {len(played) + 1} of {len(frames)}.")
    for number, (frame, got) in enumerate(zip(frames, played, strict=True), start=1):
        vector = frame.vector
        is_right = got.is_authentic == (frame.decrypt and vector.valid)
        if not (
            frame.reset_after or (is_right and (got.data == _expected(frame) or not vector.valid))
        ):
            lengths = f"{len(vector.message)} bytes, {len(vector.ad)} of associated data"
            raise CheckFailed(f"Frame {number} ({lengths}) came out wrong: {got.data.hex()}.")
    return played


def _play_blocks(design: Design, vectors: Sequence[Vector]) -> Played:
    played = _played(_simulate(design, b"".join(vector.key + vector.message for vector in vectors)))
    if played.data != b"".join(vector.output for vector in vectors):
        raise CheckFailed("The core's outputs differ from the known answers.")
    return played


def check_and_time(design: Design) -> tuple[int, str]:
    """Cycles per block once the design is in its stride, and what it passed."""
    scheme, answers = find_scheme(design.scheme), reference_answers(design.scheme)
    operation = find_operation(scheme.kind, scheme.sizes, None)
    whole = answers.whole_set(operation)
    vectors = answers.boundary_set(operation) + whole[:: len(whole) // _SAMPLED_RECORDS | 1]
    passed = f"{len(vectors)} known answers in Icarus Verilog"
    if design.interface == "block":
        cycles = _play_blocks(design, vectors).cycles
    else:
        forged = [
            replace(v, output=flip_bit(v.output, i % len(v.output)), valid=False)
            for i, v in enumerate(vectors[:9])
        ]
        frames = [Frame(vector, decrypt) for vector in vectors for decrypt in (False, True)]
        play_frames(design, frames + [Frame(vector, True) for vector in forged], _STALL_PERCENT)
        passed += ", in both directions, with stalls and forgeries"
        [timed] = answers.complete(
            operation, [operation.sample(scheme.sizes, WORD_BYTES * _TIMED_BLOCKS, 0)]
        )
        cycles = play_frames(design, [Frame(timed)])[0].cycles[:_TIMED_BLOCKS]
    return max(later - earlier for earlier, later in itertools.pairwise(cycles)), passed
