"""Sphinx's settings. The pages are plain Markdown, so that they also read well in a repository."""

import re

from sphinx.application import Sphinx

project = "Featherbench"
extensions = ["myst_parser"]
exclude_patterns = ["dist"]
myst_heading_anchors = 3
smartquotes = False  # it would turn the two hyphens of an option into a dash
highlight_language = "text"

html_theme = "furo"
html_title = "Featherbench manual"
templates_path = ["theme/templates"]
html_static_path = ["theme/static"]
html_css_files = ["manual.css"]
html_favicon = "../web/public/favicon.svg"
html_copy_source = html_show_copyright = html_show_sphinx = html_use_index = False
html_theme_options = {
    "light_css_variables": dict.fromkeys(
        ("color-brand-primary", "color-brand-content", "color-brand-visited"), "#0d6b62"
    ),
    "dark_css_variables": dict.fromkeys(
        ("color-brand-primary", "color-brand-content", "color-brand-visited"), "#63cdbe"
    ),
}


def _add_contents(app: Sphinx, page: str, text: list[str]) -> None:
    """The side bar lists what the first page does: under each heading, the pages in its list."""
    if page == "index":
        for caption, section in re.findall(r"^## (.*)\n((?:(?!## ).*\n)*)", text[0], re.MULTILINE):
            pages = "\n".join(re.findall(r"^- \[.*?\]\(([^#)]+)\.md\)", section, re.MULTILINE))
            text[0] += f"\n```{{toctree}}\n:hidden:\n:caption: {caption}\n\n{pages}\n```\n"


def setup(app: Sphinx) -> None:
    app.connect("source-read", _add_contents)
