"""What a player does on any page, and what every page must be."""

import json
from pathlib import Path
from urllib.parse import urlencode

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

HOSTILE = "<img src=x onerror=alert(1)>"
SUITS = {"S": "spades", "C": "clubs", "D": "diamonds", "H": "hearts"}
expect.set_options(timeout=20_000)


def looks_right(page):
    violations = Axe().run(page).response["violations"]
    serious = [(v["id"], v["nodes"][0]["html"]) for v in violations if v["impact"] in ("serious", "critical")]
    assert serious == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.locator("main img").count() == 0


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def pick(page, cards):
    for card in cards.split():
        press(page, f"{card[:-1]} of {SUITS[card[-1]]}")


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


def downloaded(page, role, name):
    with page.expect_download() as download:
        page.get_by_role(role, name=name).click()
    return Path(download.value.path()).read_bytes()
