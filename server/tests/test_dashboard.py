"""What the server does for the dashboard alone: the revision that it polls, and its export."""

import json

import pytest
from commands import client_of, featherbench

from featherbench.staging.processes import Server
from featherbench_runner.planning.downloads import example_archive


@pytest.fixture
def server(tmp_path):
    running = Server(tmp_path / "data", "--no-sweep", "--no-worker")
    yield running
    running.stop()


def test_the_revision_changes_with_the_data_and_only_then(server, tmp_path):
    seen = [server.call("activity")]
    assert server.call("activity") == seen[0]
    with client_of(server) as client:
        upload = server.call("uploads", example_archive())
        seen.append(server.call("activity"))
        for change in (
            lambda: client.delete(f"jobs/{upload['job_id']}"),
            lambda: client.patch(f"uploads/{upload['id']}", json={"published": True}),
            lambda: featherbench("run", "spix/fast", "-t", "msp430", "--data", tmp_path / "data"),
            lambda: client.delete(f"uploads/{upload['id']}"),
        ):
            change()
            seen.append(server.call("activity"))
    assert len({each["revision"] for each in seen}) == len(seen)


def test_a_site_holds_an_upload_only_while_it_is_published(server, tmp_path):
    site, data = tmp_path / "site", ("--data", tmp_path / "data")
    upload_id = server.call("uploads", example_archive())["id"]
    [result] = featherbench("run", f"upload:{upload_id}", "-t", "msp430", "--json", *data).json

    for published in (True, False):
        with client_of(server) as client:
            client.patch(f"uploads/{upload_id}", json={"published": published})
        assert featherbench("export", "--site", site, "--json", *data).json["results"] == published
        figures = json.loads((site / "data/figures.json").read_text())["figures"]
        assert [figure["cycles"] for figure in figures] == [result["cycles"]] * published
        assert any(upload_id in path.read_text() for path in site.rglob("*.json")) == published


def test_a_site_is_not_written_over_other_files(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    ran = featherbench("export", "--site", tmp_path, "--data", tmp_path / ".data")
    assert (ran.status, (tmp_path / "index.html").read_text()) == (2, "mine")
    assert "neither an empty folder nor an earlier export" in ran.err


@pytest.mark.parametrize("arguments", [(), ("all.gz", "--site", "site")])
def test_export_takes_a_file_or_a_site(arguments, tmp_path):
    ran = featherbench("export", *arguments, "--data", tmp_path, cwd=tmp_path)
    assert (ran.status, ran.err.strip()) == (2, "Error: Give either FILE or --site DIR.")
