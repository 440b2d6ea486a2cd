"""Fixtures that the tests of several packages share."""

import pytest

from featherbench.staging.postgresql import PostgreSQL


@pytest.fixture(autouse=True)
def _own_data(tmp_path, monkeypatch):
    """No test may reach the data of whoever runs it."""
    monkeypatch.setenv("FEATHERBENCH_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("FEATHERBENCH_DATABASE_URL", raising=False)


@pytest.fixture(scope="session")
def postgresql(tmp_path_factory):
    server = PostgreSQL(tmp_path_factory.mktemp("postgresql"))
    yield server
    server.stop()


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/test.sqlite"
    return request.getfixturevalue("postgresql").new_database()
