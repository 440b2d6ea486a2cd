"""`npm run reference`: rewrites the parts of the manual that are generated from the code."""

from collections.abc import Callable

import of_catalogue
import of_commands
import of_keys
import of_python
import of_routes
from blocks import PAGES, refilled

_GENERATORS: dict[str, Callable[[], str]] = {
    "shared-options": of_commands.shared_options,
    "commands": of_commands.each_command,
    "routes": of_routes.each_route,
    "scheme-toml": of_keys.scheme_toml,
    "library-keys": of_keys.library_keys,
    "library-tables": of_keys.library_tables,
    "variables": of_keys.variables,
    "functions": of_python.functions,
    "row-types": of_python.row_types,
    "errors": of_python.errors,
    "schemes": of_catalogue.scheme_list,
    "weak-schemes": of_catalogue.weak_schemes,
    "target-errors": of_catalogue.target_errors,
}


def regenerated(text: str) -> str:
    return refilled(text, "generated", lambda name: _GENERATORS[name]())


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(regenerated(page.read_text()))
