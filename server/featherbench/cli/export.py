"""`export`: taking results elsewhere."""

from pathlib import Path
from typing import Annotated

from typer import Option

from ..settings import open_database
from .options import AsJson, Data
from .output import print_json, say


def export(
    site: Annotated[Path, Option(metavar="DIR", help="Write the dashboard as static files.")],
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    """Export the dashboard, with every result but those of unpublished uploads."""
    from ..site_export import export_site

    count = export_site(open_database(data), site)
    if as_json:
        print_json({"site": str(site), "results": count})
    say(f"Wrote the dashboard and {count:,} results to {site}. Any web server can host it.")
