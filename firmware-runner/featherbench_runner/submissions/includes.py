"""Which files of an upload an implementation's sources name."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping

from ..system.errors import BadInput

_INCLUDE = re.compile(
    rb"""(?:^[ \t\xef\xbb\xbf]*\#[ \t]*include[ \t]*["<]|\.inc(?:lude|bin)[ \t]+\\?")"""
    rb"""([^">\n]+?)\\?[">]""",
    re.MULTILINE,
)
_COMMENT = re.compile(rb"/\*.*?\*/|//[^\n]*", re.DOTALL)


def without_comments(source: bytes) -> bytes:
    """Line numbers stay as they are."""
    last_end = source.rfind(b"*/") + 2  # an unclosed comment would be searched again and again
    head = _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), source[:last_end])
    return head + re.sub(rb"//[^\n]*", b"", source[last_end:])


def named_files(path: str, source: bytes) -> Iterator[tuple[str, str]]:
    """Each included name, and the path that it has beside the file that includes it."""
    text = without_comments(source)
    for found in _INCLUDE.finditer(text):
        name = found[1].decode(errors="replace")
        if name.startswith("/"):
            line = text.count(b"\n", 0, found.end()) + 1
            raise BadInput(f"{path}:{line} includes {name}, a file outside the upload")
        yield name, posixpath.normpath(posixpath.join(posixpath.dirname(path), name))


def reachable(files: Mapping[str, bytes], starts: Iterable[str]) -> set[str]:
    """Names match in any letter case, as they did on the author's Windows or macOS."""
    by_lower_case = {path.lower(): path for path in files}
    found, pending = set(starts), list(starts)
    while pending:
        path = pending.pop()
        for _, wanted in named_files(path, files[path]):
            actual = wanted if wanted in files else by_lower_case.get(wanted.lower())
            if actual and actual not in found:
                found.add(actual)
                pending.append(actual)
    return found


def with_case_aliases(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """With a copy of each file under every spelling by which it is included."""
    by_lower_case = {path.lower(): content for path, content in files.items()}
    aliases = {
        wanted: by_lower_case[wanted.lower()]
        for path, content in files.items()
        if path.lower().endswith((".c", ".h", ".cc", ".cpp", ".s"))
        for _, wanted in _named_or_nothing(path, content)
        if wanted.lower() in by_lower_case
    }
    return aliases | dict(files)


def _named_or_nothing(path: str, source: bytes) -> list[tuple[str, str]]:
    """A file that nothing includes may name anything."""
    try:
        return list(named_files(path, source))
    except BadInput:
        return []
