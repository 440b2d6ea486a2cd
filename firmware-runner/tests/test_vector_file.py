import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from featherbench_runner.kinds import find_kind
from featherbench_runner.kinds.common.vector import Vector
from featherbench_runner.kinds.files.vector_file import MAX_BYTES, read_vectors
from featherbench_runner.system.errors import BadInput

pytestmark = pytest.mark.quick

# The browser's reader is tested from the same table.
CASES = json.loads((Path(__file__).parent / "vector_file_cases.json").read_text())
seeded = settings(derandomize=True, database=None, deadline=None)


def expected_vector(fields: dict[str, Any]) -> Vector:
    in_hex = fields.keys() & {"key", "nonce", "ad", "message", "output"}
    return Vector(**fields | {name: bytes.fromhex(fields[name]) for name in in_hex})


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_shared_case(case: dict[str, Any]) -> None:
    data = case["text"].encode(case.get("encoding", "utf-8"))
    if "error" in case:
        with pytest.raises(BadInput) as refusal:
            read_vectors(data, "kat.txt")
        assert str(refusal.value) == case["error"]
    else:
        assert read_vectors(data, "kat.txt") == list(map(expected_vector, case["vectors"]))


def test_a_file_past_the_limit_is_refused() -> None:
    with pytest.raises(BadInput, match="64 MiB"):
        read_vectors(bytes(MAX_BYTES + 1), "kat.txt")


@st.composite
def aead_sets(draw: st.DrawFn) -> list[Vector]:
    vectors = []
    for count in range(draw(st.integers(2, 5))):
        key, nonce, ad, message = (draw(st.binary(max_size=6)) for _ in range(4))
        output = draw(st.binary(min_size=len(message) + 4, max_size=len(message) + 4))
        vectors.append(Vector(key, nonce, ad, message, output, count=count, kind="aead"))
    return vectors


def read_without_lines(data: bytes) -> list[Vector]:
    return [replace(vector, line=0) for vector in read_vectors(data, "kat.txt")]


@seeded
@given(
    vectors=aead_sets(),
    title=st.sampled_from(["", "My vectors\n", "# Key = 00\n"]),
    newline=st.sampled_from(["\n", "\r\n", "\r", " \n\n"]),
    case=st.sampled_from([str, str.lower, str.upper]),
    ending=st.sampled_from([str, str.rstrip]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be"]),
)
def test_how_a_file_was_saved_does_not_change_its_records(
    vectors: list[Vector], title: str, newline: str, case: Any, ending: Any, encoding: str
) -> None:
    text = ending(case(title + find_kind("aead").layout.text(vectors)).replace("\n", newline))
    assert read_without_lines(text.encode(encoding)) == vectors


@seeded
@given(vectors=aead_sets(), data=st.data())
def test_a_file_cut_after_its_first_record_is_refused_or_gives_whole_records(
    vectors: list[Vector], data: st.DataObject
) -> None:
    text = find_kind("aead").layout.text(vectors)
    cut = data.draw(st.integers(text.index("\n\n"), len(text)))
    try:
        found = read_without_lines(text[:cut].encode())
    except BadInput:
        return
    assert found == vectors[: len(found)]


@seeded
@given(st.binary())
def test_noise_is_refused(data: bytes) -> None:
    with pytest.raises(BadInput):
        read_vectors(data, "kat.txt")
