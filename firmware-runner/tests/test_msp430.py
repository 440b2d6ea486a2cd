"""The MSP430 interpreter against TI's table, and the runtime routines against Python."""

import random

import pytest
from probes import assembled, call, call_of, device_with, image_of

from featherbench_runner.backends.device import Fault, Read, Write
from featherbench_runner.isa.calls import Watch

MSP = "msp430"
BUFFER = 0x1100


def run(code, *arguments, **settings):
    return call(MSP, assembled(MSP, code), *(arguments or (BUFFER,)), **settings)


@pytest.mark.parametrize(
    ("code", "cycles"),
    [
        ("", []),
        ("add r13, r14\nadd #8, r14\nadd #-1, r14\nadd #3, r14", [1, 1, 1, 2]),
        ("add @r12, r14\nadd @r12+, r14\nadd 2(r12), r14\nadd &0x1100, r14", [2, 2, 3, 3]),
        ("mov r13, 0(r12)\nmov #1, 0(r12)\nmov @r12, 2(r12)\nmov #5, 0(r12)", [4, 4, 5, 5]),
        ("xor 2(r12), 0(r12)\ncmp @r12+, 0(r12)", [6, 5]),
        ("rra r13\nrrc @r12\nswpb @r12+\nsxt 0(r12)", [1, 3, 3, 4]),
        (
            "push r13\npush #4\npush #77\n.word 0x122c\n.word 0x123c\nadd #10, sp",
            [3, 3, 4, 4, 5, 2],
        ),
        ("call #1f\njmp 2f\n1: ret\n2: mov #1b, r13\ncall r13", [5, 3, 2, 2, 4, 3]),
        ("clrz\njz 1f\njnz 1f\n1: br #2f\n2: mov #3f, r13\nbr r13\n3:", [1, 2, 2, 3, 2, 2]),
    ],
)
def test_cycles_follow_the_table(code, cycles):
    returned = run(code)
    assert returned.trace.cycles.tolist() == [*cycles, 3]
    assert returned.cycles == sum(cycles) + 3


def test_a_popped_byte_moves_the_stack_pointer_by_two():
    returned = run("push #0x1234\nmov.b @sp+, r12")
    assert (returned.value, returned.clobbered, returned.stack_bytes) == (0x34, (), 4)


def test_a_word_at_an_odd_address_is_aligned_down_and_faults_when_watched():
    code = "mov #0x1234, 0(r12)\nmov 1(r12), r12"
    assert run(code, watch=Watch.TIME).value == 0x1234
    with pytest.raises(Fault, match="unaligned"):
        run(code, watch=Watch.STRICT)


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        ("1: jmp 1b", "cycle-limit"),
        ("1: push r4\njmp 1b", "stack"),
        ("br #0x2000", "jump"),
        (".word 0x1800", "instruction"),
        ("mov &0x0130, r12", "unmapped"),
        ("mov r12, &0x8000", "flash-write"),
    ],
)
def test_faults(code, kind):
    with pytest.raises(Fault) as raised:
        run(code)
    assert raised.value.kind == kind


def _truncated(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


_OPERATIONS = {
    "*": lambda a, b: a * b,
    "/": _truncated,
    "%": lambda a, b: a - b * _truncated(a, b),
    "<<": lambda a, b: a << b,
    ">>": lambda a, b: a >> b,
}


@pytest.mark.parametrize("signed", [False, True])
@pytest.mark.parametrize(
    ("symbol", "bits"),
    [(symbol, bits) for symbol in _OPERATIONS for bits in (16, 32, 64)[len(symbol) - 1 :]],
)
def test_runtime_routines_are_right_and_take_constant_time(symbol, bits, signed):
    kind = f"{'' if signed else 'u'}int{bits}_t"
    value, declaration = f"v[0] {symbol} v[1]", ""
    if bits == 64 and len(symbol) == 2:  # clang calls these only when it optimises for size
        routine = "__ashldi3" if symbol == "<<" else "__ashrdi3" if signed else "__lshrdi3"
        value, declaration = f"{routine}(v[0], v[1])", f"{kind} {routine}({kind}, int);"
    source = f"#include <stdint.h>\n{declaration}\nvoid probe({kind} *v) {{ v[0] = {value}; }}"
    image, size, draw = image_of(MSP, {"probe.c": source}), bits // 8, random.Random(bits)
    edges = [1, 2, (1 << bits) - 3, 1 << bits - 1, (1 << bits - 1) - 1]
    paths = set()
    with device_with(MSP, image) as device:
        for _ in range(60):
            a, b = (
                draw.choice([*edges, draw.getrandbits(draw.randint(1, bits)) | 1]) for _ in "ab"
            )
            b = draw.randrange(bits) if len(symbol) == 2 else b
            data = a.to_bytes(size, "little") + b.to_bytes(size, "little")
            a, b = (int.from_bytes(data[i : i + size], "little", signed=signed) for i in (0, size))
            _, returned, got = device.run(
                [Write(BUFFER, data), call_of(image, BUFFER), Read(BUFFER, size)]
            )
            assert int.from_bytes(got, "little") == _OPERATIONS[symbol](a, b) % (1 << bits), (a, b)
            assert returned.clobbered == ()
            paths.add(returned.trace.pcs.tobytes())
    assert len(paths) == 1
