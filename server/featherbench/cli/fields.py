"""`fields`: the field study."""

from dataclasses import asdict

from .options import AsJson, Data
from .output import print_json, print_table, progress_bar


def fields(as_json: AsJson = False, data: Data = None) -> None:
    """Measure and store what a polynomial hash costs in each field, by table and by multiplier."""
    from featherbench_db.products import store_products
    from featherbench_runner.studies.fields import field_study

    from ..jobs.fields import field_products
    from ..settings import open_database

    database = open_database(data)
    with progress_bar() as show:
        rows = field_study(lambda stage: show(stage, 0, 1))
    with database.writing() as session:
        store_products(session, field_products(rows))
    if as_json:
        print_json([asdict(row) for row in rows])
        return
    print_table(
        ("core", "field", "method", "cycles a byte", "set-up cycles", "memory", "remark"),
        (
            (
                *(" ".join((row.target, *row.core_options)), row.field, row.variant),
                *(row.cycles_per_byte, row.table_cycles, row.memory_bytes, row.remark),
            )
            for row in rows
        ),
        "The field study (modelled)",
    )
