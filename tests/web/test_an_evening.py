"""Simulated evenings, entered with slips and double taps while requests and answers get lost."""

import random
import re

import pytest
import requests
from playwright.sync_api import expect

from referee.formats.json_writer import write_log
from referee.interpret import read_log
from tests.simulator.match import Match
from tests.web.browsing import double_tap, expected, pause, pick, press, sit_down, with_rules

pytestmark = pytest.mark.lengthy
_RULES = {"target": None, "instant_wins": [], "frozen_payment": None}


def lose_some(page, rng):
    def carry(route):
        luck = rng.random()
        if luck < 0.04:
            route.fetch()
        route.abort() if luck < 0.08 else route.continue_()

    page.route(re.compile("/v1/"), carry)


def clumsily(page, rng, button):
    button.scroll_into_view_if_needed()
    double_tap(page, button) if rng.random() < 0.2 else button.click()
    pause(page)


def saved(page, server):
    page.unroute_all(behavior="wait")
    expect(page.locator("#connection")).to_be_hidden()
    press(page, "Save to the archive")
    page.wait_for_url(re.compile("/matches/"))
    expected(page, "ERR_FAILED")
    return requests.get(f"{server.url}/v1/matches/{page.url.rpartition('/')[2]}").json()


@pytest.mark.parametrize("seed", [1])
def test_on_record(open_page, server, seed, hands=2):
    rng, page = random.Random(seed), open_page(with_rules("/record", _RULES))
    log = Match(rng, _RULES | {"bombs_after_pass": [], "bombs_out_of_turn": []}, 3, hands).log
    sit_down(page, log["players"])
    page.locator("#seats button").nth(log["players"].index(log["hands"][0]["moves"][0]["player"])).click()
    lose_some(page, random.Random(seed))
    for number, hand in enumerate(log["hands"]):
        if number:
            expect(page.locator("#next-hand")).to_be_visible()
            clumsily(page, rng, page.locator("#next-hand"))
        for at, move in enumerate(hand["moves"]):
            if at and rng.random() < 0.1:
                clumsily(page, rng, page.locator("#pass"))
                press(page, "Undo")
            if at and rng.random() < 0.03:
                page.reload()
            pick(page, " ".join(move.get("cards", ())))
            clumsily(page, rng, page.locator("#play" if "cards" in move else "#pass"))
    record = saved(page, server)
    assert record["log"]["hands"] == [{"moves": hand["moves"]} for hand in write_log(read_log(log))["hands"]]
    assert record["report"]["totals"] == log["totals"]


@pytest.mark.parametrize("seed", [1])
def test_on_the_sheet(open_page, server, seed, hands=8):
    rng, page = random.Random(seed), open_page(with_rules("/sheet", _RULES))
    log = Match(rng, _RULES, 4, hands).log
    sit_down(page, log["players"])
    expect(page.locator("#sheet")).to_be_visible()
    lose_some(page, random.Random(seed))

    def enter(number, places):
        for name in places:
            clumsily(page, rng, page.get_by_role("button", name=f"Hand {number}, {name}:"))

    for number, hand in enumerate(log["hands"], 1):
        enter(number, hand["places"][:3])
        if rng.random() < 0.3:
            earlier = rng.randint(1, number)
            places = log["hands"][earlier - 1]["places"]
            enter(earlier, [places[1], places[3], places[3], *places[1:3]])
        if rng.random() < 0.2:
            page.reload()
    assert saved(page, server)["report"]["totals"] == log["totals"]
