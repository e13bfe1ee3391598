import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright

from tests.servers import Server
from tests.web.browsing import CHROMIUM, QUIET


class _SharedServer:
    """It serves test after test with its archive emptied, until one has ended it or locked it with a key."""

    def __init__(self, folders):
        self.folders, self.server, self.process = folders, None, None

    def start(self):
        folder = self.folders.mktemp("shared")
        self.path, self.empty = folder / "archive.db", sqlite3.connect(":memory:")
        self.server = Server(f"sqlite:///{self.path}", folder).__enter__()
        self.process = self.server.process
        with closing(sqlite3.connect(self.path)) as archive:
            archive.backup(self.empty)

    def empty_or_end(self):
        with closing(sqlite3.connect(self.path, timeout=30)) as archive:
            if self.process.poll() is None and not archive.execute("SELECT 1 FROM api_keys").fetchall():
                self.empty.backup(archive)
                # The copy has another stamp, so a command would take a log that still held it for a stranger's.
                archive.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                return
        self.end()

    def end(self):
        if self.server:
            self.server.kill()
        self.server = None


@pytest.fixture(scope="session")
def _shared_server(tmp_path_factory):
    shared = _SharedServer(tmp_path_factory)
    yield shared
    shared.end()


@pytest.fixture
def server(_shared_server):
    if _shared_server.server is None:
        _shared_server.start()
    yield _shared_server.server
    _shared_server.empty_or_end()


@pytest.fixture
def sqlite_url(server):
    return server.environment["REFEREE_DATABASE_URL"]


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not installed (on Debian: apt-get install chromium-headless-shell)")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def open_page(browser, server):
    """Opens pages at a phone's width. Any console error, dialog or request to another site fails the test.

    Each is a device of its own. `before` is a script that runs ahead of the page's."""
    contexts, complaints = [], []

    def open_(path="/", before="", **options):
        contexts.append(
            browser.new_context(base_url=server.url, **{"viewport": {"width": 360, "height": 740}} | options)
        )
        page = contexts[-1].new_page()
        page.add_init_script(before)
        page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.on("dialog", lambda dialog: (complaints.append(dialog.message), dialog.dismiss()))
        page.on(
            "request", lambda sent: sent.url.startswith((server.url, "data:", "blob:")) or complaints.append(sent.url)
        )
        page.complaints = complaints
        page.goto(path)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert complaints == []
