"""Thumb, as the Cortex-M cores run it. docs/explanations/cortex-m.md describes the timing model."""

from ...system.errors import BadInput, unknown_name
from ...targets.core import Core
from ..instruction_set import InstructionSet, InUploads
from .architectures import ARCHITECTURES
from .convention import CONVENTION
from .debugging import DEBUGGING
from .meter import ThumbMeter
from .rules import RULES
from .timing import Timing


def _check_core(core: Core) -> None:
    for name in core.architectures or ("",):
        if name not in ARCHITECTURES:
            cause = unknown_name("architecture", name, ARCHITECTURES)
            raise BadInput(f"{core.file}: architectures: {cause}")
    Timing.of(core.with_options(core.offered_options))


ISA = InstructionSet(
    title="Arm",
    convention=CONVENTION,
    in_uploads=InUploads(
        names=("arm", "armeabi", "thumb", *ARCHITECTURES),
        signs=rb"\.syntax\s+unified|\.thumb|\bbx\s+lr\b|\b(?:push|pop)\s*\{|,\s*(?:ror|ls[lr])\s*#|"
        rb"\bldr\w*\s+r\d+\s*,\s*\[|\b(?:eors|bics?|rors|rev)\s+(?:r\d|%)",
        lacks_instruction="selected processor does not support|cannot honor width suffix|"
        "lo register required|instruction requires|would fix this|Thumb-only|"
        "does not support ARM|unshifted register|not supported in Thumb16|requires Thumb-2|"
        "Thumb does not support",
        larger_core="an Arm core with more instructions",
    ),
    disassembler=("arm-none-eabi-objdump", "-d"),
    new_meter=ThumbMeter,
    check_core=_check_core,
    rules=RULES,
    debugging=DEBUGGING,
)
