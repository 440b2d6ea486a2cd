"""Each line of the published tables is a line of its paper, where the papers are at hand."""

import re

import pytest
from probes import SHARED

from featherbench_db.published import table

YI, YI_SLIDES = "yi-gong-mandal-lwc-handshake", "yi-gong-mandal-lwc-handshake-slides"
DUVAL = "duval-leurent-mac611-slides"
UNITS = {"": 1, "k": 1000, "B": 1, "KB": 1024}


def printed_lines(paper):
    """The numbers of each line that start a cell."""
    path = SHARED / "papers" / f"{paper}.txt"
    if not path.exists():
        pytest.skip(f"the papers are not in this project, and {path} is absent")
    return [
        [
            round(float(digits.replace(",", "")) * UNITS[unit], 3)
            for digits, unit in re.findall(r"\t(\d[\d,.]*) ?(k|KB|B|)(?![-\d])", line)
        ]
        for line in path.read_text(encoding="utf-8").splitlines()
    ]


def assert_printed(lines, cells):
    """In this order on one line. A column that we do not keep may lie between them."""
    numbers = [float(cell) for cell in cells if cell]
    assert any(all(number in line for number in numbers) for line in map(iter, lines)), cells


def test_the_cycles_of_yi_gong_and_mandal():
    lines = {"paper": printed_lines(YI), "slides": printed_lines(YI_SLIDES)}
    for row in table("yi-gong-mandal-cycles"):
        columns = ("ram_bytes", "flash_bytes", "cycles", "usrp_tx_ms")
        assert_printed(lines[row["source"]], [row[name] for name in columns])


def test_their_handshakes():
    paper, slides = printed_lines(YI), printed_lines(YI_SLIDES)
    for row in table("yi-gong-mandal-handshakes"):
        coap = [row["coap_tx_ms"], int(row["coap_auth_ms"]) / 1000]
        assert_printed(paper, [row["wifi_tx_ms"], row["wifi_auth_ms_paper"], *coap])
        assert_printed(slides, [row["wifi_tx_ms"], row["wifi_auth_ms_slides"]])


@pytest.mark.parametrize(("name", "labels"), [("macs", 3), ("field-multiplication", 2)])
def test_the_tables_of_duval_and_leurent(name, labels):
    lines = printed_lines(DUVAL)
    for row in table(f"duval-leurent-{name}"):
        assert_printed(lines, list(row.values())[labels:])


def test_the_comparison_of_aziz_and_ikram():
    """The paper has a design in each column."""
    lines = printed_lines("aziz-ikram-aes-ccm-fpga")
    for column in ("slices", "block_rams", "mhz", "mbps", "mbps_per_slice"):
        assert_printed(lines, [row[column] for row in table("aziz-ikram-fpga")])
