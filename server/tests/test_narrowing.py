"""Tables in a terminal that is narrower than they are."""

import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from featherbench.cli.output import print_table

pytestmark = pytest.mark.quick
WORDS = st.text("abc-", min_size=2, max_size=16).map("x{}".format)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.integers(60, 140), st.integers(1, 18), st.integers(1, 4), st.data())
def test_no_name_or_figure_is_broken_or_lost(width, columns, rows, data):
    cell = WORDS | st.integers(0, 10**10)
    cells = [data.draw(st.lists(cell, min_size=columns, max_size=columns)) for _ in range(rows)]
    written = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COLUMNS", str(width))
        patch.setenv("TERM", "xterm")
        patch.setattr(sys.stdout, "isatty", lambda: True)
        patch.setattr(sys.stdout, "write", written.append)
        print_table([f"h{it}" for it in range(columns)], cells)
    printed = {word.rstrip(";.") for word in "".join(written).split()}
    assert {f"{it:,}" if isinstance(it, int) else it for row in cells for it in row} <= printed
