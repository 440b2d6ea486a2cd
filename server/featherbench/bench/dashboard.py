"""How quick and light the dashboard is in Chromium, on a scratch database of 100,000 results."""

import itertools
import json
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from sqlalchemy import insert

from featherbench_db.database import Database
from featherbench_db.models import Json, Result
from featherbench_db.results import result_row
from featherbench_runner.kinds import kinds
from featherbench_runner.kinds.common.permutation import PERMUTATION
from featherbench_runner.system import launcher
from featherbench_runner.system.errors import CheckFailed, ToolMissing
from featherbench_runner.system.paths import asset
from featherbench_runner.targets.core import HOST

from ..api.catalogue import catalogue_view
from ..products import identified
from ..staging.processes import Server
from .figure import Figure, measured

_RESULTS = 100_000
_REPEATS = 21


def _records() -> Iterator[Json]:
    """Copies of one real result at every point of the catalogue, 16 bytes longer each round."""
    real, catalogue = measured("spix/fast", "atmega128"), catalogue_view()
    targets = {target.name: target for target in catalogue.targets if target.name != HOST}
    builds = [
        {
            **{"scheme": scheme.name, "kind": scheme.kind, "implementation": implementation.name},
            **{"target": target, "compiler": targets[target].compilers[0], "opt": level},
            "operation": operation,
        }
        for scheme in catalogue.schemes
        for implementation in scheme.implementations
        for target in implementation.targets
        for operation in scheme.operations
        for level in catalogue.levels
        if target in targets
        and operation != PERMUTATION.name
        and kinds()[scheme.kind].takes_packets
    ]
    for length in itertools.count(0, 16):
        for place, build in enumerate(builds):
            cycles = (100 + place) * (length + 64)
            yield real | build | {"message_bytes": length, "cycles": cycles}


def _fill(data: Path) -> None:
    records = itertools.islice(_records(), _RESULTS)
    database = Database(data / "featherbench.sqlite")
    with database.writing() as session:
        while batch := [
            result_row(identified(record)) for record in itertools.islice(records, 5000)
        ]:
            session.execute(insert(Result), batch)
    database.close()


def _in_browser(server: Server) -> Json:
    script = asset("e2e/bench.js")
    if not script.is_file():
        raise ToolMissing("The dashboard is timed from a checkout, after `npm test`'s set-up.")
    node = launcher.require("node", ["nodejs"])
    finished = launcher.run([node, str(script), server.url], script.parent, seconds=600)
    if finished.status:
        raise CheckFailed(f"The browser could not be timed:\n{finished.output[-2000:]}")
    found: Json = json.loads(finished.output.splitlines()[-1])
    return found


def _milliseconds(server: Server, path: str) -> float:
    def once() -> float:
        start = time.monotonic()
        server.fetch(path)
        return 1000 * (time.monotonic() - start)

    return statistics.median(once() for _ in range(_REPEATS))


def figures() -> Iterator[Figure]:
    with launcher.scratch_folder() as folder:
        _fill(folder)
        server = Server(folder, "--no-sweep", "--no-worker")
        try:
            if not server.call(f"results?cursor={_RESULTS - 1}")["items"]:
                raise CheckFailed("The server does not see the scratch results.")
            queries = ("", "?scheme=wage&target=cortex-m3", f"?cursor={_RESULTS // 2}")
            slowest = max(_milliseconds(server, f"results{query}") for query in queries)
            note = "the slowest median of three queries"
            yield Figure("GET /api/results on 100,000 results", "ms", slowest, 50, note=note)
            browser = _in_browser(server)
        finally:
            server.stop()
    yield Figure("First chart, empty cache", "ms", browser["firstChart"], 1000, note="median")
    for name, milliseconds in browser["filters"].items():
        note = "median, until the ranking is drawn anew"
        yield Figure(f"A change of the filter {name!r}", "ms", milliseconds, 100, note=note)
    yield Figure("Script of the first screen, gzipped", "kB", browser["scriptBytes"] / 1000, 200)
    title, milliseconds = max(browser["knownAnswers"].items(), key=lambda entry: entry[1])
    yield Figure(
        "1,089 known answers in the browser, slowest AEAD", "ms", milliseconds, 1000, note=title
    )
    yield Figure("Longest pause of the page meanwhile", "ms", browser["longestPause"], 100)
