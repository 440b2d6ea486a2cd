"""The sizes that a built-in scheme's headers define, read without a compiler."""

import re
from collections.abc import Iterable

from ..system.errors import BadInput

_DEFINE = re.compile(r"^#define\s+(\w+)[ \t]+(.+?)[ \t]*(?:/[*/].*)?$", re.MULTILINE)


def crypto_macros(headers: Iterable[bytes], names: str = r"CRYPTO_\w*BYTES") -> dict[str, int]:
    """Each is a number, or a sum of numbers and other macros."""
    defines = dict(_DEFINE.findall(b"\n".join(headers).decode().replace("\r", "")))

    def value(term: str, depth: int = 0) -> int:
        if term.isdecimal():
            return int(term)
        if term not in defines or depth > len(defines):
            raise BadInput(f"A size in api.h or context.h must be a number or a sum, not {term!r}.")
        return sum(value(part.strip("() "), depth + 1) for part in defines[term].split("+"))

    return {name: value(name) for name in defines if re.fullmatch(names, name)}
