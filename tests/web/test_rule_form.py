"""The rules form, and the page of a table's rules."""

import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest
import requests
from playwright.sync_api import expect

from referee.formats.rulesets import resolve
from referee.game.presets import PRESETS
from referee.game.ruleset import BOMB_KINDS, INSTANT_WINS, OPTIONS, ORDINARY_KINDS, TWO_KINDS
from tests.web.browsing import HOSTILE, check, looks_right, press, sit_down, with_rules

LONGEST = {
    "extends": "mien-nam",
    "matching": "northern",
    "deal_size": {"2": 26, "3": 17},
    "instant_wins": list(INSTANT_WINS[::-1]),
    "instant_win_order": "listed",
    "instant_win_payment": dict.fromkeys(INSTANT_WINS, 100),
    "bombs": {kind: [*TWO_KINDS, *BOMB_KINDS[:index], *ORDINARY_KINDS] for index, kind in enumerate(BOMB_KINDS)},
    "bombs_after_pass": list(BOMB_KINDS),
    "bombs_out_of_turn": list(BOMB_KINDS),
    "prices": dict.fromkeys(["black_two", "red_two", *BOMB_KINDS, "three_of_spades"], 10),
    "card_points": 1,
    "chops": "doubling",
    "leftovers": "to_place_above",
    "last_three_payment": 5,
    "last_three_times": 2,
    "blame": ["frozen", "feeding"],
    "target": 100,
    "hand_limit": 20,
}


def open_form(open_page, path="/", **options):
    page = open_page(path, **options)
    page.locator(".house-rules > summary").click()
    for group in page.locator(".group:not([open], [hidden]) > summary").element_handles():
        group.click()
    return page


def chosen(page):
    expect(page.locator("#our-rules")).to_have_attribute("href", re.compile("ruleset="))
    [written] = parse_qs(urlsplit(page.locator("#our-rules").get_attribute("href")).query)["ruleset"]
    return json.loads(written) if written.startswith("{") else written


def option(page, name):
    return page.locator(f"[data-option={name}]").first


def test_every_option_has_a_control_and_no_ruleset_is_changed_by_being_shown(open_page):
    page = open_form(open_page)
    shown = page.locator("[data-option]").evaluate_all("all => all.map(each => each.dataset.option)")
    assert set(shown) == set(OPTIONS)
    for name in PRESETS:
        page.get_by_label("Rules", exact=True).select_option(name)
        assert chosen(page) == name
    page = open_form(open_page, with_rules("/", LONGEST), color_scheme="dark")
    assert resolve(chosen(page)).options == resolve(LONGEST).options
    looks_right(page)


def test_only_what_applies_is_shown_and_sent(open_page):
    page = open_form(open_page)
    expect(option(page, "prices")).to_be_hidden()
    page.get_by_label("Chops", exact=True).select_option('"each_alone"')
    expect(option(page, "prices").get_by_label("a quad")).to_be_visible()
    expect(page.get_by_label("the 3♠ left in hand")).to_be_hidden()
    page.get_by_label("Leftovers", exact=True).select_option('"to_winner"')
    page.get_by_label("the 3♠ left in hand").fill("3")
    page.get_by_label("letting the winner out").check()
    assert (chosen(page)["prices"]["three_of_spades"], chosen(page)["blame"]) == (3, ["feeding"])
    page.get_by_label("Scores", exact=True).select_option('"as_written"')
    for name in ("prices", "chops", "blame", "place_points", "frozen_payment", "instant_win_payment"):
        expect(option(page, name)).to_be_hidden()
    assert chosen(page) == {"extends": "standard", "scoring": "as_written"}
    page.get_by_label("can be frozen").check()
    assert chosen(page)["frozen_payment"] == 0


def test_instant_wins_are_ranked_and_paid_by_kind(open_page):
    page = open_form(open_page)
    page.get_by_label("Each pays an instant winner (").fill("6")
    assert chosen(page)["instant_win_payment"] == 6
    page.get_by_label("A payment for each kind").check()
    page.get_by_role("checkbox", name="two quads").check()
    page.get_by_role("checkbox", name="six pairs").uncheck()
    page.get_by_role("spinbutton", name="four twos").fill("9")
    page.get_by_label("Two instant wins at once").select_option('"listed"')
    press(page, "Move up: two quads")
    page.keyboard.press("Enter")
    rules = resolve(chosen(page))
    assert rules.instant_wins == ("four_twos", "two_quads", "dragon", "five_pair_run")
    assert [rules.instant_win_payment[kind] for kind in rules.instant_wins] == [9, 0, 6, 6]
    page.get_by_label("A payment for each kind").uncheck()
    assert "instant_win_payment" not in chosen(page)


def test_bombs_and_a_larger_deal(open_page):
    page = open_form(open_page, "/")
    page.get_by_label("Rules", exact=True).select_option("mien-nam")
    quad = page.get_by_role("group", name="a quad", exact=True)
    quad.get_by_text("It beats:").click()
    quad.get_by_label("a pair", exact=True).check()
    quad.get_by_label("a run of 4 pairs").check()
    assert "quad" not in resolve(chosen(page)).bombs["pair_run_4"]
    page.get_by_label("Runs of pairs").select_option("null")
    size = option(page, "deal_size").get_by_label("3 players")
    size.fill("18")
    page.get_by_text("The deal", exact=False).first.click()
    check(page, "An: 9 9\nBình: 4 4 4 4")
    expect(size).to_be_focused()
    size.fill("17")
    press(page, "Get a ruling")
    expect(page.locator(".verdict")).to_contain_text("Every move here is legal.")
    expect(page.locator(".verdict")).to_contain_text("17 cards at a table of 3")


def test_places_keep_their_points_where_they_do_not_cancel_out(open_page):
    page = open_form(open_page)
    frozen = page.get_by_label("A frozen player pays")
    frozen.fill("4")
    assert chosen(page) == {"extends": "standard", "frozen_payment": 4, "frozen_replaces_place": False}
    frozen.fill("")
    assert chosen(page) == "standard"
    frozen.fill("4")
    page.get_by_label("Places when somebody is frozen").select_option("true")
    frozen.fill("5")
    assert chosen(page) == {"extends": "standard", "frozen_payment": 5}
    page = open_form(open_page, with_rules("/", chosen(page)))
    page.get_by_label("A frozen player pays").fill("6")
    assert chosen(page) == {"extends": "standard", "frozen_payment": 6}
    page.get_by_label("Rules", exact=True).select_option("mien-nam")
    option(page, "place_points").get_by_label("4 players").fill("3 1 -1 -2")
    assert chosen(page)["frozen_replaces_place"] is False


def test_our_rules_go_from_the_form_to_a_link_and_back_to_a_game(open_page, run):
    run("keys", "create", "organiser", "--scope", "admin")
    page = open_form(open_page, permissions=["clipboard-read", "clipboard-write"])
    page.get_by_label("Passing", exact=True).select_option('"turn"')
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Share or print these rules").click()
    press(opened.value, "Copy the link")
    expect(opened.value.locator("#copied")).to_contain_text("copied")
    guest = open_page(opened.value.evaluate("navigator.clipboard.readText()"))
    expect(guest.get_by_role("article")).to_contain_text("A pass lasts one turn.")
    looks_right(guest)
    guest.get_by_role("link", name="Score sheet").click()
    assert chosen(guest) == {"extends": "standard", "pass": "turn"}
    sit_down(guest, ["An", "Bình"])
    expect(guest.locator("#sheet")).to_be_visible()
    expect(guest.locator("#rules-wait")).to_be_hidden()
    guest.goto(with_rules("/sheet", "dem-la"))
    expect(guest.locator("#rules-wait")).to_be_visible()


def test_a_ruling_leads_to_the_rules_that_judged_it(open_page, server):
    requests.put(f"{server.url}/v1/rulesets/house-friday", json={"extends": "dem-la", "card_points": 7})
    page = open_page(with_rules("/our-rules", "house-friday"))
    expect(page.locator(".lede")).to_contain_text("house-friday")
    page.get_by_role("link", name="Check a game").click()
    check(page, "An: 5\nBình: 6")
    address = page.get_by_role("link", name="Read these rules").get_attribute("href")
    requests.put(f"{server.url}/v1/rulesets/house-friday", json={"extends": "casual"})
    expect(open_page(address).get_by_role("article")).to_contain_text("pays the winner 7 for every card")


@pytest.mark.parametrize("lang", ["en", "vi"])
def test_the_longest_rules_print_on_one_page(open_page, lang):
    page = open_page(with_rules("/our-rules", LONGEST) + f"&lang={lang}", color_scheme="dark")
    looks_right(page)
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True))) == 1


def test_a_bad_address_says_what_is_wrong(open_page):
    page = open_page()
    for ruleset, cause in (
        ('{"extends":"mien-nam","pa', "JSON"),
        (HOSTILE, f"“{HOSTILE}” is not a known ruleset"),
        ({"pass": "never"}, "never"),
        ({"bombs_after_pass": ["pair_run_6"]}, "is no bomb at this table"),
    ):
        for path in ("/our-rules", "/sheet"):
            assert page.goto(with_rules(path, ruleset)).status in (400, 422)
            expect(page.locator("main")).to_contain_text("The rules in this address cannot be read.")
            expect(page.locator("main")).to_contain_text(cause)
    looks_right(page)
    page.complaints[:] = [text for text in page.complaints if "status of 4" not in text]
