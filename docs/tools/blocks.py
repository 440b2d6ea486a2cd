"""The generated parts of a page, each between `<!-- KIND: NAME -->` and `<!-- end -->`."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

DOCS = Path(__file__).resolve().parents[1]
PAGES = [DOCS.parent / "README.md", DOCS.parent / "crypto/README.md", *sorted(DOCS.rglob("*.md"))]


def _pattern(kind: str) -> re.Pattern[str]:
    return re.compile(rf"^(<!-- {kind}: (\S+) -->\n)(.*?)(?=^<!-- end -->$)", re.M | re.S)


def blocks_in(text: str, kind: str) -> dict[str, str]:
    return {name: content.strip() for _, name, content in _pattern(kind).findall(text)}


def refilled(text: str, kind: str, content_of: Callable[[str], str | None]) -> str:
    """A block whose content is None stays as it is."""

    def block(found: re.Match[str]) -> str:
        content = content_of(found[2])
        return found[0] if content is None else f"{found[1]}\n{content.strip()}\n\n"

    return _pattern(kind).sub(block, text)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells are Markdown. A heading that ends in a colon aligns its column to the right."""

    def line(cells: Iterable[str]) -> str:
        return "| " + " | ".join(" ".join(it.split()).replace("|", r"\|") for it in cells) + " |"

    rule = "".join("|--:" if it.endswith(":") else "|---" for it in headings) + "|"
    return "\n".join([line(it.removesuffix(":") for it in headings), rule, *map(line, rows)])


def code_list(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)
