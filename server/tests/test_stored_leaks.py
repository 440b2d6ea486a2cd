"""Stored verdicts on leaks: which results they hold for, and what replaces them."""

import contextlib
import gzip
import io

import pytest
from commands import client_of, featherbench

from featherbench.api.leaks import current_leaks, leaks_of_upload
from featherbench.settings import using_database
from featherbench.staging.processes import Server
from featherbench_db import reports
from featherbench_db.database import Database
from featherbench_db.transfer import import_all
from featherbench_db.uploads import LOCAL, list_uploads
from featherbench_runner.system.paths import asset


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("leaks")


@pytest.fixture(scope="module")
def server(data):
    running = Server(data, "--no-sweep")
    yield running
    assert running.stop() == 0
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def get(server):
    with client_of(server) as client:
        yield lambda path: client.get(path).raise_for_status().json()


@pytest.fixture
def store(data):
    def add(content):
        subject = f"{content['scheme']}/{content['implementation']}"
        with database.writing() as session:
            reports.store_report(session, reports.NewReport("leakage", subject, (), content))

    with contextlib.closing(Database(data / "featherbench.sqlite")) as database:
        yield add


def measured(server, **request):
    [result] = server.run_job(**request)["results"]
    return result


def test_a_chips_verdict_holds_at_its_clock_and_level_only(server, get):
    asked = {"scheme": "aes128/ref", "targets": ["stm32f407"]}
    fast, slow, small = (
        measured(server, **asked, **more)["id"] for more in ({}, {"mhz": 16}, {"opt": "Os"})
    )
    server.run_job(**asked, kind="leakage")
    assert [get(f"results/{it}")["leakage"] for it in (slow, small)] == [[], []]
    assert get("leakage?target=stm32f407&mhz=16") == []

    server.run_job(**asked, kind="leakage", mhz=16)
    listed = {
        (it["mhz"], it["verdict"], *it["result_ids"]) for it in get("leakage?target=stm32f407")
    }
    assert listed == {(168, "timing", fast), (16, "address", slow)}
    [leak] = get(f"results/{fast}")["leakage"]
    finding = leak["findings"][0]
    assert (leak["method"], leak["coverage"]["instructions_run"] > 0) == ("tracking", True)
    assert "[" in leak["sources"][finding["file"]][str(finding["line"])]


def test_a_sampled_verdict_says_so_until_a_new_one_replaces_it(server, get, store):
    asked = {"scheme": "spix/fast", "targets": ["msp430"]}
    result = measured(server, **asked)
    kept = ("scheme", "implementation", "target", "operation", "opt", "compiler", "source_digest")
    sampled = {name: result[name] for name in (*kept, "core_options")}
    sampled |= {"verdict": "none-found", "where": None, "detail": "", "runs": 8}

    def methods():
        shown = [it["method"] for it in get(f"results/{result['id']}")["leakage"]]
        listed = [it for it in get("leakage?target=msp430") if result["id"] in it["result_ids"]]
        assert [it["method"] for it in listed] == shown
        return shown

    for other in ("source_digest", "opt", "compiler", "compiler_version", "model_version"):
        store(sampled | {other: "another"})
        assert methods() == []
    store(sampled | {"core_options": ["another"]})
    assert methods() == []
    store(sampled)
    assert methods() == ["sampling"]
    server.run_job(**asked, kind="leakage", mhz=8)  # a bare core's holds at any clock
    assert methods() == ["tracking"] * 2
    assert get("leakage?target=msp430")[0]["directions"] == ["encrypt", "decrypt"]


@pytest.mark.parametrize(
    "export",
    sorted(asset("db/tests/releases").glob("*/export.jsonl")),
    ids=lambda it: it.parent.name,
)
def test_the_verdicts_of_earlier_releases_open(export, tmp_path):
    with contextlib.closing(Database(tmp_path / "old.sqlite")) as database:
        with database.writing() as session:
            import_all(session, io.BytesIO(gzip.compress(export.read_bytes())))
        with database.reading() as session:
            uploads = list_uploads(session, LOCAL)
            leaks = [leak for it in uploads for leak in leaks_of_upload(session, it.id, LOCAL)]
    assert {(leak.verdict, leak.method) for leak in leaks} == {("timing", "sampling")}


def test_the_commands_store_their_verdicts_beside_a_librarys_figures(tmp_path):
    def verdicts():
        with using_database(None) as database, database.reading() as session:
            found = current_leaks(session, LOCAL)
            return {(it.target, it.operation, it.verdict, len(it.result_ids)) for it in found}

    pebble = tmp_path / "pebble"
    featherbench("example", pebble, "--leaky")
    featherbench("leakage", pebble, "-t", "uno", "--op", "decrypt")
    assert verdicts() == set()
    featherbench("run", pebble, "-t", "uno", "--leaks")
    featherbench("leakage", pebble, "-t", "msp430", "--op", "decrypt")
    assert verdicts() == {
        ("atmega328p", "encrypt", "address", 1),
        ("atmega328p", "decrypt", "timing", 1),
        ("msp430", "decrypt", "timing", 0),
    }
