"""The ATmega128 backend, against counts from the AVR instruction set manual."""

import pytest
from probes import assembled, call, call_of, device_with, image_of

from featherbench_runner.backends.device import Fault, Read, Write
from featherbench_runner.isa.calls import Wide

AVR = "atmega128"
RET = 4


def run(code, *arguments, **settings):
    return call(AVR, assembled(AVR, code), *arguments, **settings)


def test_an_empty_function_measures_as_its_return():
    image = assembled(AVR, "")
    returned = call(AVR, image)
    assert (returned.cycles, returned.stack_bytes, returned.clobbered) == (RET, 2, ())
    assert (image.flash_bytes, image.static_bytes) == (2, 0)


def test_a_counted_loop():
    code = """
        ldi r24, lo8(1000)
        ldi r25, hi8(1000)
        ldi r30, 0x00
        ldi r31, 0x02
    1:  ld r18, Z
        mul r18, r18
        std Z+1, r0
        lpm r19, Z
        sbiw r24, 1
        brne 1b
        clr r1
    """
    loop = 2 + 2 + 2 + 3 + 2 + 2
    assert run(code).cycles == 4 + 1000 * loop - 1 + 1 + RET


@pytest.mark.parametrize("constant", [11, 12, 13, 14, 15, 28, 63])
@pytest.mark.parametrize("skipped", ["adiw", "sbiw"])
@pytest.mark.parametrize("skip", ["sbrc r24, 0", "sbrs r24, 1", "cpse r24, r24"])
def test_a_skip_over_adiw_skips_one_word(skip, skipped, constant):
    returned = run(f"{skip}\n{skipped} r24, {constant}\ninc r24", 2)
    assert (returned.value, returned.cycles) == (3, 2 + 1 + RET)


def test_a_skip_over_a_two_word_instruction_still_skips_both():
    returned = run("sbrc r24, 0\nlds r24, 0x100\ninc r24", 2)
    assert (returned.value, returned.cycles) == (3, 3 + 1 + RET)


@pytest.mark.parametrize("order", [("0x3e, r29", "0x3d, r28"), ("0x3d, r28", "0x3e, r29")])
def test_a_half_written_stack_pointer_is_not_a_peak(order):
    def move(by):
        change = f"subi r28, lo8({by})\nsbci r29, hi8({by})"
        return f"{change}\nout {order[0]}\nnop\nout {order[1]}\n"

    # From 0x1033 to 0x0FF7: either half alone gives an address that the stack never has.
    enter = "push r28\npush r29\nin r28, 0x3d\nin r29, 0x3e\n"
    returned = run(enter + move(200) + move(60) + move(-260) + "pop r29\npop r28")
    assert (returned.stack_bytes, returned.clobbered) == (2 + 2 + 260, ())


def test_arguments_reach_registers_and_the_stack_as_the_compiler_expects():
    source = """
    int probe(int a, int b, int c, unsigned long long d, int e, unsigned long long f, int g)
    { return a + 2 * b + 3 * c + 4 * (d >> 48) + 5 * e + 6 * (f >> 32) - g; }
    """
    for target in (AVR, "msp430"):
        image = image_of(target, {"probe.c": source})
        returned = call(target, image, 1, 10, 100, Wide(1000 << 48), 7, Wide(9 << 32), 5000)
        assert returned.value == 1 + 20 + 300 + 4000 + 35 + 54 - 5000


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        ("1: rjmp 1b", "cycle-limit"),
        ("1: push r0\nrjmp 1b", "stack"),
        ("jmp 0x10000", "jump"),
        (".word 0xffff", "instruction"),
        (".word 0x0001", "instruction"),
        (".word 0x9204", "instruction"),
        ("sleep", "instruction"),
        ("sts 0x1100, r0", "unmapped"),
        ("ldi r30, 0xff\nldi r31, 0x10\nldd r0, Z+1", "unmapped"),
        ("spm", "flash-write"),
    ],
)
def test_faults(code, kind):
    with pytest.raises(Fault) as raised:
        run(code)
    assert raised.value.kind == kind
    assert run("").cycles == RET


def test_changed_callee_saved_registers_are_named():
    assert run("inc r1\ninc r17\ninc r18\ninc r28").clobbered == ("r1", "r17", "r28")


@pytest.mark.parametrize("target", [AVR, "msp430", "cortex-m3"])
def test_two_devices_keep_their_own_ram(target):
    image = image_of(target, {"probe.c": "int count = 40; int probe(void) { return ++count; }"})
    count = [call_of(image)]
    with device_with(target, image) as one, device_with(target, image) as other:
        assert one.run(count)[0].value == 41
        one.run([Write(image.free_ram.start, b"one")])
        other.run([Write(image.free_ram.start, b"two")])
        assert (one.run(count)[0].value, other.run(count)[0].value) == (42, 41)
        assert one.run([Read(image.free_ram.start, 3)]) == [b"one"]


def test_constants_count_as_flash_and_as_ram():
    source = "const char a[100] = {1}; char b[20]; int probe(int i) { return a[i] + b[i]; }"
    image = image_of(AVR, {"probe.c": source, "unused.c": "char unused[500] = {1};"})
    assert image.static_bytes == 120
    assert 100 < image.flash_bytes < 140
