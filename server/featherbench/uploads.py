"""Between an upload's files, its stored row, and its implementations."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy.orm import Session

from featherbench_db import uploads
from featherbench_db.models import Upload
from featherbench_runner.errors import BadInput
from featherbench_runner.program import digest_of
from featherbench_runner.submissions.archive import Tree, pack, unpack
from featherbench_runner.submissions.candidate import Uploaded
from featherbench_runner.submissions.discover import discover
from featherbench_runner.submissions.manifest import Entry, Manifest
from featherbench_runner.submissions.naming import check_name

STORED_PREFIX = "upload:"


@dataclass(frozen=True)
class Submission:
    name: str
    manifest: Manifest
    files: Mapping[str, bytes]
    source: str  # what names it on the command line

    @staticmethod
    def examine(tree: Tree, name: str, source: str = "") -> "Submission":
        manifest = discover(tree, name := check_name(name))
        return Submission(
            name, manifest, {path: tree.files[path] for path in manifest.paths()}, source
        )

    @staticmethod
    def stored(upload: Upload, with_files: bool = True) -> "Submission":
        manifest = Manifest.model_validate(upload.manifest)
        files = unpack(upload.archive, manifest.paths()) if with_files else {}
        return Submission(upload.name, manifest, files, STORED_PREFIX + upload.id)

    def candidate(self, entry: Entry) -> Uploaded:
        return Uploaded(self.name, entry, self.files, self.manifest.entries, self.source)

    def candidates(self) -> list[Uploaded]:
        return [self.candidate(entry) for entry in self.manifest.entries]

    def store(self, session: Session, owner: str, published: bool) -> Upload:
        manifest, digest = self.manifest.model_dump(), digest_of(self.files)
        return uploads.add_upload(
            session, self.name, owner, digest, manifest, pack(self.files), published
        )


def stored_upload(session: Session, upload_id: str, viewer: str | None) -> Upload:
    if upload := uploads.find_upload(session, upload_id, viewer):
        return upload
    raise BadInput(f"There is no upload {upload_id[:40]!r}; it may have been deleted.")


def latest_upload_with(
    session: Session, scheme: str, implementation: str | None, viewer: str | None
) -> Upload | None:
    for upload in uploads.list_uploads(session, viewer):
        for each in Submission.stored(upload, with_files=False).candidates():
            if each.scheme == scheme and implementation in (None, each.implementation):
                return upload
    return None
