"""RV32, as small in-order cores run it. docs/explanations/risc-v.md describes the timing model."""

from pathlib import Path

from ...targets.core import Core
from ..instruction_set import InstructionSet, Interpreter, InUploads
from .binaries import extensions_needed
from .convention import CONVENTION
from .debugging import DEBUGGING
from .extensions import extension_bits
from .refusals import BUILD_HINTS, describe_fault, missing_instruction
from .rules import RULES
from .timing import Timing


def _arguments(core: Core) -> tuple[int, ...]:
    timing = Timing.of(core).model_dump().values()
    return (len(core.flash), extension_bits(core), *map(int, (core.unaligned_access, *timing)))


def _check_core(core: Core) -> None:
    _arguments(core.with_options(core.offered_options))


ISA = InstructionSet(
    title="RISC-V",
    convention=CONVENTION,
    in_uploads=InUploads(
        names=("riscv32", "riscv", "rv32", "rv32i", "rv32im", "rv32imc", "rv32imac", "rv32b"),
        signs=rb"\b(?:lw|sw|addi|slli|srli|rori|andn|xor)\s+(?:[ast]\d+|x\d+|ra|sp)\s*,|"
        rb"\b(?:lw|sw)\s+[\\%]?\w+\s*,\s*[^,\n]*\((?:sp|[ast]\d+|[\\%]\w+)\)|\.option\s+(?:push|arch|norvc)",
        name_lacking=missing_instruction,
        extensions_needed=extensions_needed,
        hints=BUILD_HINTS,
    ),
    disassembler=("riscv64-unknown-elf-objdump", "-d"),
    interpreter=Interpreter(
        Path(__file__).with_name("interpreter"), "rv32-1", _arguments, describe_fault
    ),
    check_core=_check_core,
    rules=RULES,
    debugging=DEBUGGING,
)
