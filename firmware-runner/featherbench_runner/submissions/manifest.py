"""What was found in an upload. It is stored with it, so that workers need not look again."""

from pydantic import BaseModel


class Entry(BaseModel):
    """One implementation. Paths are relative to the upload."""

    label: str  # tells it from the others of its scheme in this upload
    scheme: str
    is_known_scheme: bool = False  # one of ours, so our vectors apply
    folder: str
    interface: str
    macros: dict[str, int]
    files: list[str]
    units: list[str]
    optional_units: list[str] = []  # these have a main(); they are linked only if they compile
    renames: dict[str, str] = {}  # entry points that have names of their own
    vector_file: str | None = None
    architectures: list[str] | None = None  # the families that it says it is for

    def implementation(self, upload_name: str) -> str:
        """No built-in name has a colon."""
        return f"{upload_name}:{self.label}" if self.label else f"upload:{upload_name}"


class Skipped(BaseModel):
    path: str
    reason: str


class Manifest(BaseModel):
    entries: list[Entry]
    skipped: list[Skipped]

    def paths(self) -> set[str]:
        """All that is needed of the upload."""
        vector_files = {entry.vector_file for entry in self.entries if entry.vector_file}
        return {path for entry in self.entries for path in entry.files} | vector_files
