"""From WHAT to implementations, for commands, jobs and the Python API alike."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..checking.subject import Candidate, built_in
from ..checking.uploads.candidate import Uploaded
from ..checking.uploads.naming import name_from_file
from ..checking.uploads.submission import Submission
from ..schemes.catalogue import find_scheme, schemes
from ..submissions.archive import variant_of
from ..submissions.libraries import user_calls
from ..submissions.local import read_local
from ..submissions.settings import Settings
from ..system.errors import unknown_name
from ..targets.core import Core

STORED_PREFIX = "upload:"
Candidates = Callable[[Core], Sequence[Candidate]]


@dataclass(frozen=True)
class Selection:
    candidates: Candidates
    submission: Submission | None = None

    @property
    def notes(self) -> list[str]:
        """What was passed over in a folder or an archive."""
        is_new = self.submission and not self.submission.upload_id
        skipped = self.submission.manifest.skipped if self.submission and is_new else []
        return [f"Skipped {each.path}: {each.reason}" for each in skipped]


@dataclass(frozen=True)
class Overrides:
    """Settings that win over those of a folder."""

    settings: Settings = field(default_factory=Settings)
    words: tuple[str, ...] = ()  # the options that give them


def built_in_candidates(names: Sequence[str]) -> Candidates:
    """Each name is SCHEME or SCHEME/IMPLEMENTATION. Raises `BadInput` for an unknown one."""
    pairs = [name.partition("/")[::2] for name in dict.fromkeys(names)]
    for scheme, _ in pairs:
        find_scheme(scheme)
    return lambda core: [
        each for scheme, name in pairs for each in built_in(scheme, name or None, core)
    ]


def select(
    names: Sequence[str], submission: Submission | None = None, only: str | None = None
) -> Selection:
    """The named implementations of the submission (with no names, all, or those in the folder
    `only`), or else of the catalogue. It never looks at a path, so a server may pass any text."""
    if submission is None:
        return Selection(built_in_candidates(names))
    chosen = _named(submission, names) if names else submission.candidates()
    if only is not None:
        folders = [each.entry.folder for each in chosen]
        chosen = [each for each in chosen if _is_meant(only, each.entry.folder)]
        if not chosen:
            raise unknown_name("folder", only, folders)
    return Selection(lambda core: chosen, submission)


def _is_meant(only: str, folder: str) -> bool:
    """By a part of its path, or by a longer path to it, as a shell completes one."""
    wanted, own = f"/{only.strip('/')}/", f"/{folder}/"
    return wanted in own or ("/" in folder and wanted.endswith(own))


def _named(submission: Submission, names: Sequence[str]) -> list[Uploaded]:
    offered = {f"{each.scheme}/{each.implementation}": each for each in submission.candidates()}
    for name in names:
        if name not in (*offered, *(each.scheme for each in offered.values())):
            raise unknown_name(f"implementation of the upload {submission.name!r}:", name, offered)
    return [each for name, each in offered.items() if {name, each.scheme} & {*names}]


def names_built_in(name: str) -> bool:
    """Whether it has the form of SCHEME or SCHEME/IMPLEMENTATION, for one of our schemes."""
    scheme, _, implementation = name.partition("/")
    return scheme.lower() in schemes() and not {"/", ":"} & {*implementation}


def resolve(
    what: str | os.PathLike[str],
    stored: Callable[[str], Submission],
    only: str | None = None,
    name: str | None = None,
    overrides: Overrides | None = None,
) -> Selection:
    """WHAT as someone at this machine gives it: a built-in name, a folder, an archive, or
    `upload:ID`, which `stored` finds. A path object is never read as a name."""
    if not isinstance(what, str):
        path = os.fspath(what)
        what = path if _is_path(path) and not path.startswith(STORED_PREFIX) else f"./{path}"
    if what.startswith(STORED_PREFIX):
        return select((), stored(what.removeprefix(STORED_PREFIX)), only)
    if not _is_path(what):
        return select([what])
    place = Path(what).expanduser()
    overrides = overrides or Overrides()
    tree, settings = read_local(place, overrides.settings)
    # Every variant has a folder called `ref`, and one must not become a version of another.
    own_name = "-".join(filter(None, [variant_of(place.resolve()), place.resolve().name]))
    usual = name_for(name_from_file(own_name), overrides.settings)
    submission = Submission.examine(tree, name or usual, what, settings, only)
    submission = submission if name else submission.named_for_its_part()
    return select((), replace(submission, options=overrides.words), only)


def name_for(folder_name: str, given: Settings) -> str:
    """One function of a library must not become a new version of another."""
    called = [user_calls(calls).texts[-1].function for calls in given.function.values()]
    return name_from_file("-".join((folder_name, *called)))


def is_path(what: str | os.PathLike[str]) -> bool:
    """Whether `resolve` reads files for it."""
    return not isinstance(what, str) or (not what.startswith(STORED_PREFIX) and _is_path(what))


def _is_path(what: str) -> bool:
    """A scheme's name wins over a folder of that name; ./NAME means the folder."""
    if not what or names_built_in(what):
        return False
    return Path(what).exists() or what.startswith(("/", "~")) or "." in what or what.count("/") > 1
