"""Seeded random programs, on our interpreter and in mspdebug's simulator."""

import random
import re
import subprocess

import pytest
from probes import assembled, call_of, device_with

from featherbench_runner.backends.device import Read, Write

DATA, DATA_BYTES, DUMP = 0x1100, 128, 0x1180
POINTER, WALKER = 4, 5  # r4 stays inside the data; r5 walks through it by @r5+
WORKING = range(6, 16)
# mspdebug 0.22 charges generated constants as if fetched: (register, mode), and by how much.
OVERCHARGE = {(3, 1): 2, (3, 2): 1, (3, 3): 1, (2, 2): 1, (2, 3): 1}


def source_operand(draw, is_byte):
    """Register, mode and any further word. Words stay even: mspdebug does not align them down."""
    offset = draw.randrange(0, 60, 1 if is_byte else 2)
    return draw.choice(
        [
            (draw.choice(WORKING), 0, []),
            (POINTER, 1, [offset]),
            (2, 1, [DATA + offset]),
            (POINTER, 2, []),
            (WALKER, 3, []),
            (0, 3, [draw.getrandbits(16)]),
            (*draw.choice([(3, 0), *OVERCHARGE]), []),
        ]
    )


def instruction(draw):
    """Its words, and what mspdebug adds to its cycles."""
    is_byte = draw.random() < 0.4
    register, mode, words = source_operand(draw, is_byte)
    realign = [0xC315] if (register, is_byte) == (WALKER, True) else []  # bic #1, r5
    extra = OVERCHARGE.get((register, mode), 0) + 2 * len(realign)
    form = draw.random()
    if form < 0.15:  # a jump, taken or not, over an instruction that is not overcharged
        return [0x2001 | draw.randrange(8) << 10, 0x5607], 0
    if form < 0.3 and (register in WORKING or register == POINTER):
        code = draw.choice([0, 2] if is_byte else [0, 1, 2, 3])
        return [0x1000 | code << 7 | is_byte << 6 | mode << 4 | register, *words], 0
    if form < 0.36 and (register in (*WORKING, POINTER) or register == 0) and not is_byte:
        return [0x1200 | mode << 4 | register, *words, 0x4130 | draw.choice(WORKING)], 0
    code = draw.choice([4, 5, 6, 7, 8, 9, 11, 12, 13, 14, 15])  # DADD is defined only for BCD
    target, indexed, more = draw.choice(
        [(draw.choice(WORKING), 0, []), (POINTER, 1, [draw.randrange(0, 60, 1 if is_byte else 2)])]
    )
    word = code << 12 | register << 8 | indexed << 7 | is_byte << 6 | mode << 4 | target
    return [word, *words, *more, *realign], extra


def random_program(draw):
    lines = [f"mov #{DATA}, r{POINTER}", f"mov #{DATA}, r{WALKER}", "mov r3, r2"]
    lines += [f"mov #{draw.randrange(9, 0xFFFF)}, r{number}" for number in WORKING]
    overcharge = 0
    for _ in range(60):
        words, extra = instruction(draw)
        lines.append(f".word {', '.join(map(str, words))}")
        if draw.random() < 0.5:  # keeps a record of the flags, but changes them
            lines.append(f"add r2, &{DUMP}")
        overcharge += extra
    lines += [f"mov r{number}, &{DUMP + 2 * number}" for number in range(4, 16)]
    return "\n".join([*lines, ".global finish", "finish:"]), overcharge


def in_mspdebug(image, data, folder):
    (folder / "image.elf").write_bytes(image.elf.read_bytes())
    commands = [
        "prog image.elf",
        f"mw {DATA} {data.hex(' ')}",
        *(
            f"set {register} {value}"
            for register, value in ((0, image.symbols["probe"]), (1, 0x3000), (2, 0))
        ),
        "simio add tracer t",
        f"setbreak {image.symbols['finish']}",
        "run",
        "simio info t",
        f"save_raw {DATA} {len(data)} ram.bin",
    ]
    output = subprocess.run(
        ["mspdebug", "-n", "sim", *commands],
        cwd=folder,
        capture_output=True,
        text=True,
        timeout=60,
        check=True,
    ).stdout
    return int(re.search(r"MCLK:\s*(\d+)", output)[1]), (folder / "ram.bin").read_bytes()


@pytest.mark.parametrize("seed", range(40))
def test_memory_flags_and_cycles_agree(seed, tmp_path):
    draw = random.Random(seed)
    code, overcharge = random_program(draw)
    image, data = assembled("msp430", code), draw.randbytes(DATA_BYTES + 32)
    with device_with("msp430", image) as device:
        _, returned, memory = device.run([Write(DATA, data), call_of(image), Read(DATA, len(data))])
    return_cycles = 3
    assert (returned.cycles - return_cycles + overcharge, memory) == in_mspdebug(
        image, data, tmp_path
    )
