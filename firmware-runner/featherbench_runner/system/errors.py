"""The failures that a user is told about, each with the exit status of its kind."""

import difflib
from collections.abc import Iterable

_LONGEST_LIST = 1000  # characters of known names, beyond which they would bury the hint


class FeatherbenchError(Exception):
    """Its message is complete: it is shown without a traceback."""

    exit_status = 1


class CheckFailed(FeatherbenchError):
    """The code under test did not build, gave a wrong answer or crashed."""


class BadInput(FeatherbenchError):
    """The request, or a file that it names, is wrong."""

    exit_status = 2


class PastLimit(BadInput):
    """Something is larger than Featherbench takes."""


class DoesNotFit(BadInput):
    """The binary or the buffers outgrow the target's memory."""


class NotForThisCore(BadInput):
    """The implementation is written for another architecture."""


class ToolMissing(FeatherbenchError):
    """A tool or the database cannot be used. The message says what to do."""

    exit_status = 3


class PackagesMissing(ToolMissing):
    """Debian's packages bring the tool."""

    def __init__(self, message: str, packages: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.packages = tuple(packages)


def unknown_name(what: str, name: str, known: Iterable[str]) -> BadInput:
    """The error to raise, with the nearest of the known names."""
    names = list(dict.fromkeys(known))
    nearest = difflib.get_close_matches(name.lower(), names, n=1, cutoff=0.5)
    hint = f" Did you mean '{nearest[0]}'?" if nearest else ""
    listed = ", ".join(names)
    if len(listed) > _LONGEST_LIST:
        listed = f"{', '.join(names[:5])} and {len(names) - 5:,} more"
    return BadInput(f"Unknown {what} {name[:80]!r}.{hint} Known: {listed}.")
