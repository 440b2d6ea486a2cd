"""Reading zips, tarballs and folders, good and bad."""

import io
import stat
import tarfile
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from featherbench_runner.submissions import archive
from featherbench_runner.system.errors import BadInput

FILES = {"top/api.h": b"#define A 1\n", "top/encrypt.c": b"int a;\n"}


def zipped(files, links=None):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as out:
        for name, content in files.items():
            out.writestr(name, content)
        for name, target in (links or {}).items():
            member = zipfile.ZipInfo(name)
            member.external_attr = (stat.S_IFLNK | 0o777) << 16
            out.writestr(member, target)
    return buffer.getvalue()


def tarred(files, links=None, mode="w:gz", link_type=tarfile.SYMTYPE):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode) as out:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            out.addfile(member, io.BytesIO(content))
        for name, target in (links or {}).items():
            member = tarfile.TarInfo(name)
            member.type, member.linkname = link_type, target
            out.addfile(member)
    return buffer.getvalue()


def read(data):
    return archive.read_archive(io.BytesIO(data), "given")


@pytest.mark.parametrize(
    "data",
    [zipped(FILES), *(tarred(FILES, mode=f"w:{c}") for c in ("", "gz", "bz2", "xz"))],
    ids=range(5),
)
def test_each_format_gives_the_same_files(data):
    assert read(data).files == FILES


def test_litter_is_dropped_and_windows_paths_are_read():
    litter = {"__MACOSX/top/._api.h": b"x", "top/.DS_Store": b"x", "doc.pdf": b"x", "old.zip": b"x"}
    tree = read(zipped({name.replace("/", "\\"): text for name, text in FILES.items()} | litter))
    assert (tree.files, list(tree.skipped)) == (FILES, ["old.zip"])


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_links_inside_are_followed(pack):
    links = {
        "opt/api.h": "../alias/api.h",
        "alias": "top",
        "top/again.h": "api.h",
        "gone": "nothing",
    }
    tree = read(pack(FILES, links))
    assert tree.files["opt/api.h"] == tree.files["alias/again.h"] == FILES["top/api.h"]
    assert list(tree.skipped) == ["gone"]


def test_a_hard_link_names_its_file_from_the_root():
    data = tarred(FILES, {"deep/er/api.h": "top/api.h"}, link_type=tarfile.LNKTYPE)
    assert read(data).files["deep/er/api.h"] == FILES["top/api.h"]


def encrypted():
    data = bytearray(zipped(FILES))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


BAD = {
    "is empty": lambda: b"",
    "not an archive": lambda: b"%PDF-1.4 " * 100,
    "holds no source": lambda: zipped({}),
    "encrypted": encrypted,
    "cut short": lambda: zipped(FILES)[:-30],
    "damaged": lambda: tarred({"a.c": bytes(range(256)) * 999})[:300],
    r"'\.\./x\.c' leaves": lambda: zipped({"../x.c": b""}),
    "'/x.c' leaves": lambda: tarred({"/x.c": b""}),
    "'C:/x.c' leaves": lambda: zipped({"C:\\x.c": b""}),
    "link a leaves": lambda: zipped(FILES, {"a": "/outside"}),
    "link top/a leaves": lambda: tarred(FILES, {"top/a": "../../outside"}),
    "link b leaves": lambda: tarred(FILES, {"top/up": "..", "b": "top/up/.."}),
    "circle": lambda: tarred(FILES, {"a": "b", "b": "a"}),
    "both a file and a folder": lambda: zipped({"a": b"", "a/b": b""}),
    "20,000 files": lambda: zipped({f"{n}.c": b"" for n in range(20_001)}),
    "256 MiB unpacked": lambda: zipped({f"{n}.c": bytes(1 << 24) for n in range(17)}),
    "64 MiB packed": lambda: b"PK" + bytes(64 << 20),
}


@pytest.mark.parametrize("cause", BAD)
def test_refusals_name_their_cause(cause):
    with pytest.raises(BadInput, match=cause):
        read(BAD[cause]())


def test_a_folder_is_read_like_an_archive_but_not_through_a_link_out(tmp_path):
    (tmp_path / "in/top").mkdir(parents=True)
    for name, content in FILES.items():
        (tmp_path / "in" / name).write_bytes(content)
    (tmp_path / "in/copy.h").symlink_to(tmp_path / "in/top/api.h")
    assert archive.read_path(tmp_path / "in").files == FILES | {"copy.h": FILES["top/api.h"]}
    (tmp_path / "secret.h").touch()
    (tmp_path / "in/out.h").symlink_to(tmp_path / "secret.h")
    with pytest.raises(BadInput, match="leaves the upload"):
        archive.read_path(tmp_path / "in")


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.sampled_from([zipped(FILES), tarred(FILES), tarred(FILES, mode="w")[:2048]]), st.data())
def test_a_damaged_archive_is_read_or_refused(data, draw):
    damaged = bytearray(data)
    for _ in range(draw.draw(st.integers(1, 4))):
        damaged[draw.draw(st.integers(0, len(data) - 1))] = draw.draw(st.integers(0, 255))
    try:
        names = read(bytes(damaged)).files
    except BadInput:
        return
    assert not any(name.startswith("/") or ".." in name.split("/") for name in names)
