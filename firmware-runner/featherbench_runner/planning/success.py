"""Whether a request that left gaps has succeeded."""

from collections.abc import Iterable, Sequence

from ..measuring.results import Gap
from ..system.errors import CheckFailed, DoesNotFit, FeatherbenchError, NotForThisCore


def describe_gap(gap: Gap) -> str:
    """One line for a person: what has no figure, and why."""
    lead = "Skipped" if gap.reason == "not-for-this-core" else "No figure for"
    return f"{lead} {gap.scheme}/{gap.implementation} on {gap.target}: {gap.message}"


def first_failure(gaps: Iterable[Gap]) -> str | None:
    """The message of the first gap that a failed check left."""
    return next((gap.message for gap in gaps if gap.reason == "failed"), None)


def error_of_run(
    has_figures: bool, gaps: Sequence[Gap], is_upload: bool
) -> FeatherbenchError | None:
    """Code for another core is no failure while something else gave a figure. With no figure at
    all, the request is to blame, unless a check failed or it is the user's code that is too big."""
    reasons = {gap.reason for gap in gaps}
    message = "\n".join(dict.fromkeys(map(describe_gap, gaps)))
    if "failed" in reasons or ("does-not-fit" in reasons and (has_figures or is_upload)):
        return CheckFailed(message)
    if has_figures:
        return None
    return DoesNotFit(message) if "does-not-fit" in reasons else NotForThisCore(message)
