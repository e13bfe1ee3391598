"""The phone app, as it is built, from a plain web host that is then taken away."""

import io
import json
import random
import re
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import openpyxl
import pytest
import requests
from playwright.sync_api import expect

import referee
from referee.phone.build import compressed_size
from tests.scanning import scan_page
from tests.simulator.match import Match
from tests.support import ROOT, SAMPLES
from tests.web.browsing import HOSTILE, check, confirm, downloaded, looks_right, play, press, sit_down, tap
from tests.web.firefox import firefox

pytestmark = pytest.mark.lengthy
NOTING_WAKE_LOCKS = """Object.defineProperty(navigator, "wakeLock", {
  value: { request: async () => ((window.awake = true), { release() {} }) } })"""


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    if not (ROOT / "referee" / "phone" / "node_modules").exists():
        pytest.skip("Pyodide is not installed (make app)")
    folder = tmp_path_factory.mktemp("built") / "app"
    subprocess.run([sys.executable, "-m", "referee.phone.build", folder], check=True, cwd=ROOT)
    return folder


class _Host(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        found = super().guess_type(path)
        return found if self.server.knows_wasm else found.replace("wasm", "octet-stream")

    def log_request(self, *arguments):
        self.server.asked.append(self.requestline)

    def log_message(self, *arguments):
        pass


@contextmanager
def hosting(built, folder, knows_wasm=False):
    """At a path with a space in it. Some hosts know no media type for WebAssembly."""
    shutil.copytree(built, folder / "tết" / "tiến lên")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Host, directory=folder)) as host:
        host.asked, host.url = [], f"http://127.0.0.1:{host.server_port}/tết/tiến lên/"
        host.knows_wasm = knows_wasm
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield host
        host.shutdown()


@pytest.fixture
def phone(browser):
    contexts, errors = [], []

    def new(address, **options):
        contexts.append(browser.new_context(viewport={"width": 360, "height": 640}, **options))
        contexts[-1].add_init_script(NOTING_WAKE_LOCKS)
        contexts[-1].on("weberror", lambda error: errors.append(str(error.error)))
        page = contexts[-1].new_page()
        page.goto(address)
        return page

    yield new
    for context in contexts:
        context.close()
    assert errors == []


def is_saved(page, words="no network too"):
    expect(page.locator("#offline-state")).to_contain_text(words, timeout=60_000)


def test_after_one_visit_every_page_rules_with_no_network_and_nothing_has_left(built, phone, tmp_path):
    assert compressed_size(built) < 10_000_000
    with hosting(built, tmp_path) as host:
        page = phone(host.url)
        check(page, "so Lan dropped two jacks and then Mai tries two 10s")
        expect(page.locator("#loading")).to_be_visible()
        confirm(page)
        expect(page.locator(".verdict.invalid")).to_be_visible()
        looks_right(page)
        assert page.get_by_text(re.compile("archive|API", re.IGNORECASE)).count() == 0
        is_saved(page)
        assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
        assert all(re.fullmatch(r"GET [^?]*(/|\.\w+) HTTP/1.1", line) for line in host.asked)
    page.context.set_offline(True)

    page.goto(host.url)
    for file in sorted([*SAMPLES.glob("*.json"), *SAMPLES.glob("*.txt")]):
        page.locator("#file").set_input_files(file)
        expect(page.locator(".verdict h2")).to_have_text(
            referee.check(file.read_bytes(), explain=True).to_dict()["summary"]
        )
    page.locator("#file").set_input_files(SAMPLES / "wrong-score.json")
    expect(page.locator(".verdict.invalid")).to_be_visible()
    workbook = downloaded(page, "button", "Download as Excel")
    page.locator("#file").set_input_files({"name": "a.xlsx", "mimeType": "application/zip", "buffer": workbook})
    expect(page.locator("#grid")).to_be_visible()
    check(page, "Rules: standard, pas=turn\nAn: 3\nBình: 4")
    expect(page.locator("#problem")).to_contain_text("Did you mean pass?")
    check(page, "Can three pairs in a row chop a 2?")
    expect(page.locator(".verdict")).to_contain_text("Yes.")

    page.goto(f"{host.url}our-rules.html?ruleset=dem-la")
    expect(page.locator("#frozen")).to_contain_text("pays the winner 26")
    assert page.locator("#address").input_value().endswith("n/our-rules.html?ruleset=dem-la")
    page.get_by_role("link", name="Tiếng Việt").click()
    expect(page.locator("#frozen")).to_contain_text("cóng")
    page.goto(f"{host.url}who-pays.html")
    expect(page.locator("#payments")).to_contain_text("vì bị chặt")


def test_evenings_stay_in_a_list_through_an_update_that_mixes_nothing(built, phone, tmp_path):
    with hosting(built, tmp_path) as host:
        page = phone(f"{host.url}record.html")
        sit_down(page, [HOSTILE, "Bình"], "casual")
        page.locator("#seats button").first.click()
        play(page, "3S")
        expect(page.locator("#status")).to_have_text("It is Bình's turn.")
        expect(page.locator("#kept")).to_contain_text("has not promised")
        assert page.evaluate("window.awake")
        press(page, "New game, or an earlier one")
        sit_down(page, ["Chi", "Dũng"])
        page.locator("#seats button").last.click()
        play(page, "3S")
        is_saved(page)

        site, old = tmp_path / "tết" / "tiến lên", page.locator("body").get_attribute("data-edition")
        (site / old).rename(site / "app-new")
        *pages, last = sorted(site.glob("*.html"))

        def publish(*files):
            for file in files:
                file.write_text(file.read_text("utf-8").replace(old, "app-new"), "utf-8")

        updating = """async () => {
          const { installing } = await (await navigator.serviceWorker.ready).update();
          await new Promise((resolve) => installing.addEventListener("statechange", resolve));
          return installing.state;
        }"""
        publish(site / "offline.js", *site.glob("manifest.*"), *pages)
        assert page.evaluate(updating) == "redundant"
        publish(last)
        assert page.evaluate(updating) == "installed"
        page.reload()
        is_saved(page, "A new version is ready")
        expect(page.locator("body")).to_have_attribute("data-edition", old)
    page.context.set_offline(True)
    for _try in range(20):
        page.goto("about:blank")
        page.wait_for_timeout(250)
        page.goto(f"{host.url}record.html")
        if page.locator("body").get_attribute("data-edition") != old:
            break
    expect(page.locator("body")).to_have_attribute("data-edition", "app-new")
    expect(page.locator("#status")).to_have_text("It is Chi's turn.")
    press(page, "New game, or an earlier one")
    looks_right(page)
    press(page, "Go on")
    expect(page.locator("#status")).to_have_text("It is Bình's turn.")
    assert len(page.evaluate("caches.keys()")) == 1


def test_an_evening_reaches_another_phone_and_a_club_whole(built, phone, server, open_page, tmp_path):
    log = Match(random.Random(4), "mien-nam", 4, 4, lumpy=False).log | {
        "title": "Mùng 1",
        "played_at": "2027-02-06T20:00:00+07:00",
    }
    whole = json.loads(referee.convert(log, "json"))

    def holds_it(page):
        expect(page.locator("#hand-number")).to_have_text("Hand 4")
        assert json.loads(downloaded(page, "button", "Download as a file")) == whole

    with hosting(built, tmp_path) as host:
        first = phone(f"{host.url}record.html")
        first.locator("#evening-file").set_input_files(
            {"name": "a.json", "mimeType": "text/plain", "buffer": json.dumps(log).encode()}
        )
        holds_it(first)
        workbook = downloaded(first, "button", "Download as Excel")
        press(first, "Link or QR code")
        codes = [scan_page(first)]
        count = int(re.search(r"of (\d+)", first.locator("#next-code").inner_text())[1])
        while len(codes) < count:
            first.locator("#next-code").click(delay=350)
            codes.append(scan_page(first))
        link = first.locator("#code-url").input_value()

        second = phone(codes.pop())
        expect(second.locator("#arriving")).to_contain_text(f"has 1 of the evening's {count} codes")
        for code in codes:
            second.goto(code)
        holds_it(second)

    club = open_page("/sheet")
    club.get_by_label("Paste its link").fill(link)
    press(club, "Open")
    holds_it(club)
    club.goto("/")
    check(club, link)
    expect(club.locator(".verdict.valid")).to_be_visible()
    assert requests.post(f"{server.url}/v1/matches", files={"file": workbook}).json()["log"] == whole

    book = openpyxl.load_workbook(io.BytesIO(workbook))
    book.worksheets[0]["B3"] = 77
    book.save(edited := io.BytesIO())
    assert 77 in json.loads(referee.convert(edited.getvalue(), "json", confirm=True))["hands"][0]["scores"].values()


def test_a_sheet_in_vietnamese_and_a_referee_that_cannot_start(built, phone, tmp_path):
    with hosting(built, tmp_path) as host:
        page = phone(f"{host.url}sheet.html", locale="vi-VN")
        expect(page.locator("html")).to_have_attribute("lang", "vi")
        page.get_by_role("link", name="English").click()
        sit_down(page, ["An", "Bình"], "dem-la")
        tap(page, 1, "An")
        page.get_by_role("textbox", name="Bình").fill("13")
        expect(page.locator("tfoot td")).to_have_text(["26", "−26"])
        page.context.close()

        next(tmp_path.rglob("referee.bin")).unlink()
        page = phone(host.url)
        check(page, "An: 3")
        expect(page.locator("#not-started")).to_be_visible()
        expect(page.locator("#problem")).to_contain_text("could not start")


def test_in_firefox_with_its_host_gone(built, tmp_path):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("Firefox is not installed (on Debian: apt-get install firefox-esr)")
    with firefox(program, tmp_path / "profile") as browser:
        with hosting(built, tmp_path) as host:
            browser.go_to(host.url)
            browser.shows("#offline-state", "no network too")
        browser.go_to(f"{host.url}sheet.html")
        browser.type("#players label:nth-of-type(1) input", "An")
        browser.type("#players label:nth-of-type(2) input", "Bình")
        browser.click("#setup .primary")
        browser.click("#cell-0-1")
        browser.shows("tfoot td:last-child", "1")
