"""A first `featherbench.toml`, from what a folder holds."""

import json
import posixpath
from collections.abc import Iterable, Mapping

from ..system.errors import BadInput
from .binaries import is_binary
from .library_files import likely_include_folders, likely_sources

_EXAMPLES = """
# Say what to measure, or pass --function. The manual's page on this file has every key.
# The tables below are examples with invented names: put your library's own in their place.

# [aead.aes128-ccm]
# header = "ccm.h"
# key_bytes = 16
# nonce_bytes = 13
# tag_bytes = 8
# state = { ctx = "ccm_context" }
# setup = "ccm_set_key(&ctx, key)"
# encrypt = "ccm_seal(&ctx, nonce, ad, ad_bytes, message, message_bytes, ciphertext, tag)"
# decrypt = "ccm_open(&ctx, nonce, ad, ad_bytes, ciphertext, message_bytes, tag, message)"
# success = "zero"

# [hash.sha256]
# header = "sha256.h"
# digest_bytes = 32
# state = { ctx = "sha256_context" }
# hash = ["sha_init(&ctx)", "sha_add(&ctx, message, message_bytes)", "sha_end(&ctx, digest)"]

# [function.block]
# setup = "aes_set_key(@ctx, secret:16)"
# call = "aes_encrypt(@ctx, in:16, out:16)"
"""


def _listed(key: str, values: Iterable[str]) -> str:
    quoted = [json.dumps(value, ensure_ascii=False) for value in values]
    line = f"{key} = [{', '.join(quoted)}]"
    return (
        line if len(line) <= 100 else "\n".join([f"{key} = [", *(f"    {q}," for q in quoted), "]"])
    )


def first_settings(files: Mapping[str, bytes]) -> tuple[str, list[str], list[str]]:
    """The file's text, its patterns for sources and its include folders. Raises `BadInput`."""
    sources = likely_sources(files)
    split = ((posixpath.dirname(path), posixpath.splitext(path)[1]) for path in sources)
    patterns = list(dict.fromkeys(posixpath.join(folder, f"*{end}") for folder, end in split))
    patterns = patterns or [path for path in sorted(files) if is_binary(files[path])]
    if not patterns:
        raise BadInput("There is no C, C++ or assembly source here, and no built library.")
    folders = likely_include_folders(files, sources)
    lines = [
        "# A source is compiled only if a measured call needs it.",
        *(_listed("sources", patterns), _listed("include", folders), "define = {}", "cflags = []"),
    ]
    return "\n".join([*lines, _EXAMPLES]), patterns, folders
