"""The files of a build, described for someone who wants to read them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..system.errors import BadInput, NotForThisCore
from ..targets.core import Core
from .catalogue import Scheme, find_scheme
from .sources import Role, flat_name, role_of


@dataclass(frozen=True)
class ListedFile:
    name: str  # in the flat folder
    path: str  # below `crypto/`, as are those that it overrides
    role: Role
    overrides: tuple[str, ...]


@dataclass(frozen=True)
class Listing:
    scheme: str
    implementation: str
    target: str
    digest: str
    files: tuple[ListedFile, ...]  # by name: exactly those that the digest covers


def list_build(scheme: Scheme, implementation: str, core: Core) -> Listing:
    """Runs the generators, for the digest, but no compiler. Raises as `Scheme.program` does."""
    root = scheme.folder.parent
    files = [
        ListedFile(
            name=flat_name(file.path),
            path=file.path.relative_to(root).as_posix(),
            role=role_of(file.path),
            overrides=tuple(path.relative_to(root).as_posix() for path in file.overrides),
        )
        for file in scheme.build_files(implementation, core)
        if role_of(file.path) != "module"
    ]
    files.sort(key=lambda file: file.name)
    digest = scheme.program(implementation, core).digest
    return Listing(scheme.name, implementation, core.name, digest, tuple(files))


def list_builds(what: str, targets: Sequence[Core]) -> tuple[list[Listing], list[str]]:
    """The builds of SCHEME or SCHEME/IMPLEMENTATION, and why any target has none.

    Raises `BadInput` for an unknown name, and `NotForThisCore` if no target has a build.
    """
    if not re.fullmatch(r"[\w-]*(/[\w-]*)?", what):
        raise BadInput(f"Name a SCHEME or SCHEME/IMPLEMENTATION of crypto/, not {what[:80]!r}.")
    name, _, wanted = what.lower().partition("/")
    scheme = find_scheme(name)
    listings, gaps = [], []
    for core in targets:
        for implementation in [wanted] if wanted else scheme.offered_on(core):
            if why := scheme.not_for(implementation, core):
                gaps.append(why)
            else:
                listings.append(list_build(scheme, implementation, core))
    if gaps and not listings:
        raise NotForThisCore(gaps[0])
    return listings, gaps
