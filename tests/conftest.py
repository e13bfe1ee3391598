import gc
import os
import shutil
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache
from werkzeug.routing import Rule

from referee.archive.storage.database import Database
from referee.archive.upgrade import upgrade
from referee.language import speaking
from referee.settings import Settings
from referee.web.served import create_app
from tests.commands import run_forked
from tests.documented import DocumentedClient
from tests.servers import Postgres, Server, environment

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """As `referee` does for itself: the collector would go over every module and test again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("NO_SKIPS"):
        report.outcome = "failed"
    return report


@pytest.fixture(autouse=True)
def _in_english():
    """Each request sets its language, and a test client's does so in the thread that runs the next test."""
    with speaking("en"):
        yield


@pytest.fixture(scope="session", autouse=True)
def _addresses_compiled_once():
    """Werkzeug writes and compiles two functions for each route, which is most of the making of an application."""
    compile_builder, made = Rule._compile_builder, {}

    def remembered(rule, append_unknown=True):
        if (key := (rule.rule, repr(rule.defaults), append_unknown)) not in made:
            made[key] = compile_builder(rule, append_unknown)
        return made[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Rule, "_compile_builder", remembered)
        yield


@pytest.fixture(scope="session")
def _compiled_templates(tmp_path_factory):
    return FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))


def _migrated(url):
    with closing(Database(url)) as database:
        upgrade(database)
    return database.url.database


@pytest.fixture(scope="session")
def _migrated_file(tmp_path_factory):
    return _migrated(f"sqlite:///{tmp_path_factory.mktemp('migrated')}/archive.db")


@pytest.fixture(scope="session")
def _migrated_database(postgres):
    return _migrated(postgres.new_database())


def _needs_its_tables(request):
    """It then gets a copy of an empty archive. Any other test starts with nothing, as a new user does."""
    return not {"archive", "client", "database", "server"}.isdisjoint(request.fixturenames)


@pytest.fixture(scope="session")
def postgres():
    if not Postgres.programs():
        pytest.skip("PostgreSQL is not installed (on Debian: apt-get install postgresql)")
    cluster = Postgres()
    yield cluster
    cluster.remove()


@pytest.fixture
def sqlite_url(request, tmp_path):
    if _needs_its_tables(request):
        shutil.copy(request.getfixturevalue("_migrated_file"), tmp_path / "archive.db")
    return f"sqlite:///{tmp_path}/archive.db"


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, sqlite_url):
    if request.param == "sqlite":
        return sqlite_url
    template = ["-T", request.getfixturevalue("_migrated_database")] if _needs_its_tables(request) else []
    return request.getfixturevalue("postgres").new_database(*template)


@pytest.fixture
def database(database_url):
    opened = Database(database_url)
    upgrade(opened)
    yield opened
    opened.close()


@pytest.fixture
def make_client(tmp_path, _compiled_templates):
    """Clients whose every answer is checked against the OpenAPI document."""
    apps = []

    def make(url, **settings):
        usual = {"rate_limit": "off", "signing_keys": str(tmp_path / "signing-keys.json")}
        apps.append(create_app(Settings(url, **usual | settings)))
        upgrade(apps[-1].extensions["referee"].database)
        apps[-1].jinja_env.bytecode_cache = _compiled_templates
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
