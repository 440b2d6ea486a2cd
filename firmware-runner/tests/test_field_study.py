"""The field study's rows, and the check behind them."""

import pytest

from featherbench_runner.studies import fields as field_study
from featherbench_runner.system.errors import CheckFailed


@pytest.fixture(scope="module")
def rows():
    found = field_study.field_study()
    return {(row.target, *row.core_options, row.field, row.variant): row for row in found}


@pytest.mark.parametrize(("size", "reduction"), [(8, 0x1B), (16, 0x87)])
def test_the_model_reduces_by_the_fields_polynomial(size, reduction):
    x, top = (2).to_bytes(size, "little"), (1 << 8 * size - 1).to_bytes(size, "little")
    assert field_study.binary_field_hash(x, top) == reduction.to_bytes(size, "little")


@pytest.mark.parametrize("field", ["gf(2^64)", "gf(2^128)"])
def test_wider_chunks_trade_set_up_and_memory_for_speed(rows, field):
    one, four, eight = (rows["cortex-m4", field, f"{bits}-bit chunks"] for bits in (1, 4, 8))
    assert one.cycles_per_byte > four.cycles_per_byte > eight.cycles_per_byte
    assert one.table_cycles < four.table_cycles < eight.table_cycles
    assert (four.memory_bytes, eight.memory_bytes) == (2 * one.memory_bytes, 16 * one.memory_bytes)


def test_todays_digests_are_known_without_measuring(rows):
    for target in ("cortex-m0plus", "cortex-m4"):
        measured = {row.source_digest for row in rows.values() if row.target == target}
        assert measured == field_study.source_digests(target)


def test_a_table_that_outgrows_the_ram_has_no_figure(rows):
    row = rows["cortex-m0plus", "gf(2^128)", "8-bit chunks"]
    assert (row.memory_bytes, row.cycles_per_byte, row.table_cycles) == (65_536, None, None)
    assert "does not fit" in row.remark


def test_only_multiplying_code_feels_the_slow_multiplier(rows):
    def cost(variant, *options):
        return rows["cortex-m0plus", *options, "2^61-1", variant].cycles_per_byte

    assert cost("mac611 tables", "slow-multiplier") == cost("mac611 tables")
    # Sixteen products a block of 7 bytes, each 31 cycles dearer.
    assert cost("mac611", "slow-multiplier") == pytest.approx(cost("mac611") + 16 * 31 / 7)


def test_a_wrong_hash_gives_no_figure(monkeypatch):
    monkeypatch.setattr(field_study, "binary_field_hash", lambda key, message: bytes(len(key)))
    with pytest.raises(CheckFailed, match="wrong output"):
        next(field_study.rows_on("cortex-m4", ()))
