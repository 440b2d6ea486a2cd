"""Tells code that is written for another processor from code that is broken."""

import posixpath
import re
from collections.abc import Collection, Mapping

from ..build import HARNESS_FOLDER
from ..core import HOST, Core
from ..program import Program
from .includes import without_comments

_DECLARED = {
    "avr": "avr",
    "msp430": "msp430",
    **dict.fromkeys(("arm", "armeabi", "thumb", "armv6m", "armv7m", "armv7em"), "arm"),
    **dict.fromkeys(("amd64", "x86"), "x86"),
}
_SIGNS = {
    "x86": (
        rb"mmintrin\.h|x86intrin\.h|%[re][abcd]x\b|%[xy]mm\d|intel_syntax|"
        rb"\"[=+]?[abcdx]\" *\("
    ),
    "neon": rb"arm_neon\.h|\.arch\s+armv8|\b(?:ldp|stp)\s+[xq]\d|\bv\d+\.(?:16b|4s|2d)\b|\bvld1\.",
    "arm": (
        rb"\.syntax\s+unified|\.thumb|\bbx\s+lr\b|\b(?:push|pop)\s*\{|,\s*(?:ror|ls[lr])\s*#|"
        rb"\bldr\w*\s+r\d+\s*,\s*\[|\b(?:eors|bics?|rors|rev)\s+(?:r\d|%)"
    ),
    "avr": (
        rb"<avr/|\b(?:ldi|ldd|adiw|sbiw|movw)\s+(?:r\d+\s*,\s*[^#\s]|[XYZ]L?\s*,)|"
        rb"\b(?:rjmp|rcall|brne|lpm)\b|\b(?:ld\s+r\d+\s*,\s*-?[XYZ]|st\s+-?[XYZ])"
    ),
    "msp430": rb"<msp430|@r\d+\+|\b(?:swpb|rlc|rrc|rla|rra)(?:\.[bw])?\s+r\d",
    "riscv": rb"\b(?:lw|sw|addi|slli)\s+[ast]\d+\s*,",
}
_ASSEMBLY_TROUBLE = re.compile(
    r"\.[sS]:\d+|inline asm|assembler|intrin\.h|arm_neon|avr/|msp430\.h|constraint|#error|"
    r"register name|\basm\b|undefined (?:reference|symbol)|does not define|__builtin_ia32",
    re.IGNORECASE,
)
_LARGER_ARM = re.compile(
    r"selected processor does not support|cannot honor width suffix|lo register required|"
    r"instruction requires|would fix this|Thumb-only|does not support ARM|unshifted register|"
    r"not supported in Thumb16|requires Thumb-2|Thumb does not support",
    re.IGNORECASE,
)
_TITLES = {"x86": "x86", "neon": "Arm with Neon", "arm": "Arm", "riscv": "RISC-V"}


def family_of(core: Core) -> str:
    return "x86" if core.name == HOST else _DECLARED.get(core.architectures[0], core.name)


def declared_families(files: Mapping[str, bytes], folder: str) -> list[str] | None:
    """From SUPERCOP's `architectures` file or the NIST benchmark's markers."""
    listing = files.get(posixpath.join(folder, "architectures"), b"")
    names = listing.decode("utf-8-sig", errors="replace").lower().split()
    names += [name for name in _DECLARED if posixpath.join(folder, f"lwc_arch_{name}") in files]
    return sorted({_DECLARED.get(name, name) for name in names}) or None


def written_for(families: Collection[str]) -> str:
    return " or ".join(_TITLES.get(family, family.upper()) for family in sorted(families))


def other_processor(program: Program, core: Core, build_output: str) -> str | None:
    """The processor that a program which failed to build is for, if that is why it failed."""
    if not _ASSEMBLY_TROUBLE.search(build_output):
        return None
    own = {
        name: text for name, text in program.files.items() if not name.startswith(HARNESS_FOLDER)
    }
    code = without_comments(b"\n".join(own.values()))
    families = {family for family, sign in _SIGNS.items() if re.search(sign, code, re.IGNORECASE)}
    if "neon" in families:
        families.discard("arm")
    if family_of(core) not in families:
        return written_for(families) or None
    if family_of(core) == "arm" and _LARGER_ARM.search(build_output):
        return "an Arm core with more instructions"
    return None
