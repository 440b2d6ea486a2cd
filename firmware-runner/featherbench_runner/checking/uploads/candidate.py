"""One implementation of an upload, as something that can be built and judged."""

import functools
import posixpath
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...building.build import Toolchain, build
from ...building.program import Program, Sizes
from ...kinds import find_operation
from ...submissions import support
from ...submissions.architecture import family_of, written_for
from ...submissions.includes import with_case_aliases
from ...submissions.manifest import Entry
from ...system.errors import BadInput, CheckFailed, FeatherbenchError, NotForThisCore
from ...targets.core import HOST, Core, find_core
from ..answers import Answers, reference_answers
from ..subject import Subject
from .diagnosis import diagnose
from .expectations import HostBuildAnswers, VectorFileAnswers, vectors_for


@dataclass(frozen=True)
class Uploaded:
    upload_name: str
    entry: Entry
    files: Mapping[str, bytes]
    siblings: Sequence[Entry] = ()  # all entries of the upload
    source: str = ""  # what names the upload on the command line

    @property
    def scheme(self) -> str:
        return self.entry.scheme

    @property
    def implementation(self) -> str:
        return self.entry.implementation(self.upload_name)

    @property
    def what(self) -> tuple[str, ...]:
        return (self.source, *(("--only", self.entry.folder) if len(self.siblings) > 1 else ()))

    @property
    def interface(self) -> str:
        return self.entry.interface

    @property
    def sizes(self) -> Sizes:
        return Sizes.from_macros(self.entry.macros)

    def not_for(self, core: Core) -> str | None:
        families = self.entry.architectures
        if families and family_of(core) not in families:
            return f"Not for this core: it is marked as for {written_for(families)}."
        return None

    def program(self, core: Core) -> Program:
        if why := self.not_for(core):
            raise NotForThisCore(why)
        return self._program(self.entry, core)

    def _program(self, entry: Entry, core: Core) -> Program:
        root = posixpath.commonpath([posixpath.dirname(path) for path in entry.files])

        def relative(paths: Sequence[str]) -> list[str]:
            return [posixpath.relpath(path or ".", root or ".") for path in paths]

        own = dict(
            zip(relative(entry.files), map(self.files.__getitem__, entry.files), strict=True)
        )
        units, optional = relative(entry.units), relative(entry.optional_units)
        has_cxx = any(unit.endswith((".cc", ".cpp")) for unit in (*units, *optional))
        header_folders = {posixpath.dirname(path) for path in own if path.endswith(".h")}
        searched = [*relative([entry.folder]), *sorted(header_folders)]
        renames = {"main": "featherbench_unused_main", **entry.renames}
        return Program(
            scheme=entry.scheme,
            implementation=entry.implementation(self.upload_name),
            interface=entry.interface,
            sizes=Sizes.from_macros(entry.macros),
            files=with_case_aliases(own) | support.support_files(),
            units=(*units, *support.support_units(has_cxx, core.name == HOST)),
            optional_units=tuple(optional),
            flags=(
                *support.COMPILE_FLAGS,
                *support.search_flags(searched),
                *support.supercop_macros(entry.interface),
                *(f"-D{name}={new_name}" for name, new_name in renames.items()),
            ),
            c_flags=support.C_FLAGS,
            cxx_flags=support.CXX_FLAGS,
            link_flags=support.LINK_FLAGS,
            in_place="CRYPTO_NOOVERLAP" not in entry.macros,
            untrusted=True,
        )

    def answers(self) -> Answers:
        return self._answers

    @functools.cached_property
    def _answers(self) -> Answers:
        entry = self.entry
        ours = reference_answers(entry.scheme) if entry.is_known_scheme else None
        if path := entry.vector_file:
            try:
                vectors = vectors_for(entry, path, self.files[path])
            except BadInput as problem:
                raise CheckFailed(f"Its vector file cannot be used: {problem}") from problem
            return VectorFileAnswers(posixpath.basename(path), vectors, ours, self._host_program)
        return ours or HostBuildAnswers(self._host_program())

    def _host_program(self) -> Program:
        """Its own if that builds; for assembly, another implementation of its scheme."""
        host = find_core(HOST)
        same = (self.entry.scheme, self.entry.interface, self.entry.macros)
        others = [e for e in self.siblings if (e.scheme, e.interface, e.macros) == same]
        for entry in (self.entry, *sorted(others, key=lambda other: other.label != "ref")):
            program = self._program(entry, host)
            try:
                entries = find_operation(program.interface, program.sizes, None).entries
                build(program, Toolchain.choose(host), entries)
            except FeatherbenchError:
                continue
            return program
        raise CheckFailed(
            "There is nothing to check it against: it has no vector file, is not a scheme that we "
            "know, and does not build for the host. Add its LWC_*_KAT_*.txt file."
        )

    def explain(self, failure: CheckFailed, subject: Subject) -> Exception:
        return diagnose(failure, subject)
