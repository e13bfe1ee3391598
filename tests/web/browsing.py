"""What a player does on any page, and what every page must be."""

import json
import shutil
from pathlib import Path
from urllib.parse import urlencode

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

# The headless shell is the same engine without the browser's own windows, and takes little more than half the time.
_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, _BROWSERS)), None)
QUIET = [f"--disable-{each}" for each in ("gpu", "quic", "background-networking", "component-update", "sync")] + [
    "--no-first-run"
]
HOSTILE = "<img src=x onerror=alert(1)>"
SUITS = {"S": "spades", "C": "clubs", "D": "diamonds", "H": "hearts"}
_MOVE_THE_CLOCK_ON = """() => {
  const { get } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
  Object.defineProperty(Event.prototype, "timeStamp", { get() { return get.call(this) + 1000; } });
}"""
expect.set_options(timeout=20_000)


_ACCESSIBLE = set()
_LOOK = "[document.documentElement.outerHTML, innerWidth, matchMedia('(prefers-color-scheme: dark)').matches].join()"


def looks_right(page):
    """axe takes a second, so it is spared a page that it has passed already."""
    if (look := hash(page.evaluate(_LOOK))) not in _ACCESSIBLE:
        violations = Axe().run(page).response["violations"]
        serious = [(v["id"], v["nodes"][0]["html"]) for v in violations if v["impact"] in ("serious", "critical")]
        assert serious == []
        _ACCESSIBLE.add(look)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.locator("main img").count() == 0


def press(page, name):
    button = page.get_by_role("button", name=name, exact=True)
    # It may be on the next page, which is drawn before its scripts have run; and a test is quicker than a finger.
    button.wait_for()
    page.wait_for_load_state("domcontentloaded")
    button.click()


def pick(page, cards):
    for card in cards.split():
        page.get_by_role("button", name=f"{card[:-1]} of {SUITS[card[-1]]}", exact=True).click()


def play(page, cards):
    pick(page, cards)
    press(page, "Play")


def sit_down(page, players, preset=None):
    for number, name in enumerate(players, 1):
        if number > 4:
            press(page, "Add a player")
        page.get_by_label(f"Player {number}", exact=True).fill(name)
    if preset:
        page.get_by_label("Rules", exact=True).select_option(preset)
    looks_right(page)
    press(page, "Start")


def with_rules(path, ruleset):
    return f"{path}?{urlencode({'ruleset': ruleset if isinstance(ruleset, str) else json.dumps(ruleset)})}"


def check(page, record):
    page.get_by_label("The record", exact=True).fill(record if isinstance(record, str) else json.dumps(record))
    press(page, "Get a ruling")


def confirm(page):
    page.get_by_role("button", name="Yes, th").click()
    expect(page.locator(".questions")).to_have_count(0)


def downloaded(page, role, name):
    with page.expect_download() as download:
        page.get_by_role(role, name=name).click()
    return Path(download.value.path()).read_bytes()


def expected(page, *failures):
    """The browser notes each failed request in its console. These are the ones that the test brought about."""
    page.complaints[:] = [text for text in page.complaints if not any(failure in text for failure in failures)]


def tap(page, hand, *names):
    for name in names:
        page.get_by_role("button", name=f"Hand {hand}, {name}:").click()


def pause(page):
    """A second passes for the page, so that the next tap is no double tap."""
    page.evaluate(_MOVE_THE_CLOCK_ON)


def press_again(page, name):
    pause(page)
    press(page, name)


def double_tap(page, button):
    box = button.bounding_box()
    page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
