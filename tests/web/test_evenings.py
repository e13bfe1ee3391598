"""Up to twelve people, stakes and scores as written: on a ruling, on the Score sheet and on Record."""

import io
import json
import re

import openpyxl
import pytest
from playwright.sync_api import expect

import referee
from tests.web.browsing import (
    HOSTILE,
    check,
    downloaded,
    expected,
    looks_right,
    pick,
    play,
    press,
    sit_down,
    tap,
    with_rules,
)

TWELVE = ["An", "Bình", "Chi", "Dũng", "Em", "Giang", "Hà", "Khoa", "Lan", "Minh", "Nguyễn Thị Ngọc", HOSTILE]
AS_WRITTEN = {"scoring": "as_written", "target": None}


def evening():
    tables = [(TWELVE * 2)[3 * hand % 12 :][:4] for hand in range(8)]
    hands = [
        {"players": table, "scores": dict(zip(table, [n + 3, 1, -n, -4], strict=True))}
        for n, table in enumerate(tables)
    ]
    hands[1]["moves"] = [{"player": "Dũng", "cards": "5S"}, {"player": "Em", "cards": "6S"}]
    return {"players": TWELVE, "ruleset": AS_WRITTEN, "stake": {"amount": "5000", "unit": "đ"}, "hands": hands}


def cells_of(workbook):
    return {cell for row in openpyxl.load_workbook(io.BytesIO(workbook)).worksheets[0].values for cell in row}


def deal_in(page, *names):
    page.get_by_role("button", name="Who is dealt in?").last.click()
    for box in page.locator("#deal label").all():
        box.set_checked(box.inner_text() in names)
    press(page, "Done")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_ruling_on_twelve(open_page, scheme):
    page, log = open_page(color_scheme=scheme), evening()
    payments = [each["message"] for each in referee.check(log).to_dict()["payments"]]
    check(page, log)
    for stored in (False, True):
        expect(page.locator("#scores tbody tr").first.locator("td")).to_have_text(
            ["3", "1", "0", "−4", *["sat out"] * 8]
        )
        expect(page.locator("#settling li")).to_have_text(payments)
        page.locator("#replay-hand").select_option("2")
        expect(page.locator("#replay-seats li > p > b")).to_have_text(TWELVE[3:7])
        looks = page.locator(".legend svg").evaluate_all(
            "all => all.map(s => getComputedStyle(s.firstChild).strokeDasharray + s.lastChild.getAttribute('d'))"
        )
        assert len(set(looks)) == 12
        looks_right(page)
        if not stored:
            press(page, "Save to the archive")
            page.wait_for_url(re.compile("/matches/"))


def test_an_odd_hand_is_not_green(open_page):
    page = open_page()
    hands = [{"scores": {"An": n, "Bình": -n + (n == 3)}} for n in (1, 2, 3, 4)]
    check(page, {"players": ["An", "Bình"], "ruleset": AS_WRITTEN, "hands": hands})
    expect(page.locator(".odd-hands")).to_contain_text("The scores of hand 3 add up to 1")
    expect(page.locator("#scores tr.odd th")).to_have_text(re.compile("3 .* odd"))
    expect(page.locator(".verdict.valid, .unchecked")).to_have_count(0)
    looks_right(page)
    press(page, "Save to the archive")
    expect(page.locator(".lede")).to_contain_text("odd scores")
    expect(page.locator(".valid")).to_have_count(0)


def test_a_ruling_downloads_as_excel_under_the_forms_rules_and_from_a_shared_address(open_page):
    page = open_page(with_rules("/", {"place_points": {"2": [77, 0]}}))
    check(page, {"players": ["An", HOSTILE], "hands": [{"places": ["An", HOSTILE]}]})
    assert {77, HOSTILE} <= cells_of(downloaded(page, "button", "Download as Excel"))
    press(page, "Save to the archive")
    assert 77 in cells_of(downloaded(page, "link", "Download as Excel"))
    press(page, "Share")
    expect(page.locator("#share-url")).to_have_value(re.compile("/shared/"))
    guest = open_page(page.locator("#share-url").input_value() + "?lang=vi")
    assert {77, "Ván"} <= cells_of(downloaded(guest, "link", "Excel"))


def test_twelve_take_turns_on_the_score_sheet_and_settle_up(open_page):
    page = open_page("/sheet")
    sit_down(page, TWELVE, "mien-nam")
    tap(page, 1, "Chi", "An", "Bình")
    deal_in(page, "Chi", "Lan", HOSTILE)
    tap(page, 2, HOSTILE, "Lan")
    totals = page.locator(".totals dd")
    expect(totals).to_have_text(["1", "−1", "0", "−2", *"0000000", "2"])
    expect(page.get_by_role("button", name="Hand 3, ")).to_have_count(3)
    stake = page.get_by_label("What a point is worth")
    stake.fill("lots")
    press(page, "Work it out")
    expect(page.locator("#stake-problem")).to_contain_text("Write an amount")
    stake.fill("5k")
    press(page, "Work it out")
    payments = ["Bình pays An 5,000 đ", f"Dũng pays {HOSTILE} 10,000 đ"]
    expect(page.locator("#payments li")).to_have_text(payments)
    page.reload()
    expect(stake).to_have_value("5k")
    looks_right(page)
    press(page, "Who is dealt in?")
    for name in ("An", "Bình"):
        page.get_by_role("checkbox", name=name, exact=True).check()
    expect(page.locator("#deal-done")).to_be_disabled()
    looks_right(page)
    press(page, "Cancel")
    stake.fill("$1")
    press(page, "Save to the archive")
    expect(page.locator("#settling li").first).to_have_text("Bình pays An $1.00")


def test_a_latecomer_joins_the_sheet(open_page):
    page = open_page("/sheet")
    sit_down(page, ["An", "Bình"], "mien-nam")
    tap(page, 1, "An", "Bình")
    page.get_by_text("Somebody else has come").click()
    page.get_by_label("Their name").fill("Chi")
    press(page, "Add them")
    tap(page, 2, "Chi", "Bình")
    expect(page.locator("tfoot td")).to_have_text(["0", "−2", "2"])
    expect(page.locator("#sheet .sat-out")).to_have_count(1)


def test_the_last_three_and_blame_on_the_score_sheet(open_page):
    page = open_page(with_rules("/sheet", {"extends": "dem-la", "last_three_payment": 5, "blame": ["feeding"]}))
    sit_down(page, ["An", "Bình", "Chi"])
    tap(page, 1, "An")
    page.get_by_role("textbox", name="Bình").fill("3")
    page.get_by_role("textbox", name="Chi").fill("4")
    page.get_by_text("Chops, leftovers and sums").click()
    three = page.get_by_label("The winner went out on the 3♠")
    three.check()
    expect(page.locator("tfoot td")).to_have_text(["17", "−8", "−9"])
    three.uncheck()
    page.get_by_role("group", name="One pays for all").get_by_label("Chi").check()
    expect(page.locator("tfoot td")).to_have_text(["7", "0", "−7"])
    looks_right(page)


def test_scores_are_typed_where_they_are_taken_as_written(open_page):
    page = open_page(with_rules("/sheet", AS_WRITTEN))
    sit_down(page, ["An", HOSTILE])
    for hand, scores in enumerate([("12", "-12"), ("-3", "3"), ("5", "5")], 1):
        for name, score in zip(["An", HOSTILE], scores, strict=True):
            page.get_by_label(f"Score of {name} in hand {hand}").press_sequentially(score, delay=30)
    expect(page.locator("tfoot td")).to_have_text(["14", "−4"])
    expect(page.locator("#sheet .notice")).to_contain_text("The scores of hand 3 add up to 10")
    looks_right(page)
    press(page, "Change the sign for An in hand 3")
    expect(page.locator("tfoot td")).to_have_text(["4", "−4"])
    field = page.get_by_label("Score of An in hand 1")
    field.fill("1.5")
    expect(field).to_have_attribute("aria-invalid", "true")
    expect(page.locator("#sheet .notice.bad")).to_contain_text("whole number")
    expected(page, "422")
    field.fill("12")
    press(page, "Save to the archive")
    expect(page.locator("#scores tfoot td")).to_have_text(["4", "−4"])


def test_record_shows_what_is_owed_and_counts_a_larger_deal(open_page):
    page = open_page(with_rules("/record", {"extends": "dem-la", "deal_size": {"2": 16}, "instant_wins": []}))
    sit_down(page, ["An", "Bình"])
    page.locator("#seats button").first.click()
    play(page, "3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AS")
    press(page, "Pass")
    play(page, "2H")
    expect(page.locator("#seats button").first).to_contain_text("3 in hand")
    play(page, "4C 4D 5C 5D 6C 6D")
    expect(page.locator("#owed")).to_have_text("An pays Bình 2 for the chop of 2♥")
    looks_right(page)
    press(page, "Pass")
    play(page, "3H 4H 5H 6H 7H 8H 9H 10H JH QH")
    page.locator("#seats button").first.click()
    pick(page, "7C 8C 2S")
    press(page, "Left in hand")
    expect(page.locator("#seats button").last).to_contain_text("6 pts")


def kept_by_an_earlier_release(page, key, hands, **game):
    table = {"title": None, "played_at": "2026-12-01T20:00:00+07:00", "ruleset": "dem-la", "players": ["An", "Bình"]}
    report = referee.check(table | {"hands": hands}).to_dict()
    for newer in ("stake", "payments", "settling"):
        del report[newer]
    for hand in report["hands"]:
        del hand["players"]
    (report["position"] or {}).pop("ledger", None)
    report["ruleset"] = dict(list(report["ruleset"].items())[:22])
    kept = json.dumps({"table": table, "report": report, "ruled": True, **game})
    page.evaluate("([key, kept]) => localStorage.setItem(key, kept)", [key, kept])
    page.reload()


def test_games_kept_by_an_earlier_release_go_on(open_page):
    page = open_page("/sheet")
    row = {"places": ["An"], "chops": [], "left": [], "frozen": [], "counts": [["Bình", 4]], "instant": False}
    kept_by_an_earlier_release(page, "referee.sheet", [{"places": ["An"], "cards_left": {"Bình": 4}}], rows=[row])
    expect(page.locator("tfoot td")).to_have_text(["4", "−4"])
    tap(page, 2, "Bình")
    page.get_by_role("textbox", name="An").fill("1")
    expect(page.locator("tfoot td")).to_have_text(["3", "−3"])

    page.goto("/record")
    move = {"player": "An", "cards": ["3S"]}
    kept_by_an_earlier_release(page, "referee.record", [{"moves": [move]}], events=[{"kind": "play", **move}], kept=[])
    expect(page.locator("#status")).to_have_text("It is Bình's turn.")
    play(page, "9D")
    expect(page.locator("#status")).to_have_text("It is An's turn.")
