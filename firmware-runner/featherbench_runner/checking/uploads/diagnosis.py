"""Looks further into why uploaded code failed on a core."""

import re

from ...backends.rig import Crashed
from ...building.build import BuildFailed, Toolchain
from ...isa.calls import Watch
from ...submissions.architecture import other_processor
from ...system.errors import CheckFailed, FeatherbenchError, NotForThisCore
from ...targets.core import HOST, find_core
from ..checker import Checker
from ..subject import Subject
from ..verify import FailedOnTarget

_OUTSIDE_FILE = re.compile(
    r"""(?:error: ['"]?((?:\.\.)?/[^\s:'"]+)['"]?(?:: No such file| file not found)"""
    r"""|(?:file not found: |can't open |find (?:incbin|include) file ')((?:\.\.)?/[^\s:']+))""",
    re.IGNORECASE,
)
_OTHER_PRIMITIVE = re.compile(r"(crypto_(?:core|hashblocks|stream|hash|auth)_\w+)\.h")
_SIXTEEN_BITS = (
    "It is right with a 32-bit int (on the host) but wrong on this 16-bit core: look for an `int` "
    "assumed to have 32 bits, as in `1 << 16` or `byte << 24`."
)
_THIRTY_TWO_BITS = (
    "It is right on the host but wrong on this core: look for a `long` or a pointer assumed to "
    "have 64 bits, a `char` assumed to be signed, or memory that is read before it is set."
)


def diagnose(failure: CheckFailed, subject: Subject) -> Exception:
    """The failure itself, or an error that says more. It may build and run the code again."""
    if isinstance(failure, BuildFailed):
        return _diagnose_build(failure, subject)
    if not isinstance(failure, FailedOnTarget) or subject.core.name == HOST:
        return failure
    hint = _unaligned_access(subject) if failure.wrong_output else None
    if hint is None and failure.may_be_portability and _is_right_on_host(subject):
        hint = _SIXTEEN_BITS if subject.core.int_bytes == 2 else _THIRTY_TWO_BITS
    return CheckFailed(f"{failure}. {hint}") if hint else failure


def _diagnose_build(failure: BuildFailed, subject: Subject) -> Exception:
    output = failure.output or str(failure)
    if outside := _OUTSIDE_FILE.search(output):
        return CheckFailed(
            f"It includes {outside[1] or outside[2]}, a file outside the upload. {failure}"
        )
    if processor := other_processor(subject.program, subject.core, output):
        return NotForThisCore(f"Not for this core: it is written for {processor}.")
    if primitive := _OTHER_PRIMITIVE.search(output):
        return CheckFailed(f"It needs another SUPERCOP primitive, {primitive[1]}. {failure}")
    return failure


def _unaligned_access(subject: Subject) -> str | None:
    """The MSP430 drops an address's low bit without a fault, so only the output shows it."""
    operation = subject.operation(None)
    try:
        with subject.rig(operation) as rig:
            checker = Checker(subject.program, rig, operation)
            for vector in subject.candidate.answers().boundary_set(operation)[:5]:
                rig.run([checker.case(trial) for trial in checker.trials(vector, Watch.STRICT)])
    except Crashed as crash:
        return f"A likely cause: {crash}." if crash.kind == "unaligned" else None
    except FeatherbenchError:
        return None
    return None


def _is_right_on_host(subject: Subject) -> bool:
    try:
        on_host = Subject(subject.candidate, Toolchain.choose(find_core(HOST)))
        operation = on_host.operation(None)
        with on_host.rig(operation) as rig:
            checker = Checker(on_host.program, rig, operation)
            checker.check_records(subject.candidate.answers().boundary_set(operation))
    except FeatherbenchError:
        return False
    return not checker.verdict.failed
