import os

import pytest
from hypothesis import HealthCheck, settings

from referee.archive.storage.database import Database
from referee.archive.upgrade import upgrade
from referee.settings import Settings
from referee.web.served import create_app
from tests.commands import run_forked
from tests.documented import DocumentedClient
from tests.servers import Postgres, Server, environment

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("NO_SKIPS"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def postgres():
    if not Postgres.programs():
        pytest.skip("PostgreSQL is not installed (on Debian: apt-get install postgresql)")
    cluster = Postgres()
    yield cluster
    cluster.remove()


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/archive.db"


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, sqlite_url):
    return sqlite_url if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()


@pytest.fixture
def database(database_url):
    opened = Database(database_url)
    upgrade(opened)
    yield opened
    opened.close()


@pytest.fixture
def make_client(tmp_path):
    """Clients whose every answer is checked against the OpenAPI document."""
    apps = []

    def make(url, **settings):
        usual = {"rate_limit": "off", "signing_keys": str(tmp_path / "signing-keys.json")}
        apps.append(create_app(Settings(url, **usual | settings)))
        upgrade(apps[-1].extensions["referee"].database)
        apps[-1].test_client_class = DocumentedClient
        return apps[-1].test_client()

    yield make
    for app in apps:
        app.extensions["referee"].database.close()


@pytest.fixture
def client(make_client, sqlite_url):
    return make_client(sqlite_url)


@pytest.fixture
def archive(make_client, database_url):
    """A client on each kind of database."""
    return make_client(database_url)


@pytest.fixture
def server(sqlite_url, tmp_path):
    with Server(sqlite_url, tmp_path) as running:
        yield running


@pytest.fixture
def run(sqlite_url):
    def run_command(*arguments, url=sqlite_url, stdin=None, **settings):
        return run_forked(list(map(str, arguments)), environment(url, **settings), stdin)

    return run_command
