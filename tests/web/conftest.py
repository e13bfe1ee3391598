import shutil

import pytest
from playwright.sync_api import sync_playwright

_QUIET = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("Chromium is not installed (on Debian: apt-get install chromium)")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=_QUIET.split())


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
