"""Callers of release 0.1 give records with no identity. This is how that release filed them."""

from collections.abc import Iterable, Mapping
from typing import Any


def identity_of(record: Mapping[str, Any], point: Iterable[Any]) -> dict[str, list[Any]]:
    return {
        "point": list(point),
        "revision": [record.get("source_digest"), record.get("model_version")],
        "build": [record.get("compiler_version"), record.get("flags")],
    }
