"""Where the product's own files and its caches are."""

from pathlib import Path

import platformdirs

from .variables import Variable

PACKAGE = Path(__file__).resolve().parents[1]
HARNESS = PACKAGE / "harness"


def asset(relative: str) -> Path:
    """Finds `crypto`, `web/dist` and the like, in a checkout and in a wheel alike."""
    bundled = PACKAGE / "assets"
    return (bundled if bundled.is_dir() else PACKAGE.parents[1]) / relative


def cache_folder(name: str) -> Path:
    """A folder of things that can be fetched or built again."""
    root = Variable.CACHE.read() or platformdirs.user_cache_dir("featherbench")
    folder = Path(root).resolve() / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder
