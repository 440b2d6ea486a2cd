"""`export`: all stored data as one file, or the dashboard as a static site."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from featherbench_runner.system.errors import BadInput

from ..settings import open_database
from .options import AsJson, Data
from .output import print_json, say
from .transfer import export_file


def export(
    file: Annotated[Path | None, Argument(help="Write all data here, for `import`.")] = None,
    site: Annotated[
        Path | None,
        Option(metavar="DIR", help="Write the dashboard here, without unpublished uploads."),
    ] = None,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    """Export all data as one file, or the dashboard as static files."""
    if file and not site:
        export_file(file, as_json, data)
    elif site and not file:
        from ..site_export import export_site

        count = export_site(open_database(data), site)
        if as_json:
            print_json({"site": str(site), "results": count})
        say(f"Wrote the dashboard and {count:,} results to {site}. Any web server can host it.")
    else:
        raise BadInput("Give either FILE or --site DIR.")
