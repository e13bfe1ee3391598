"""Each page in a real browser, as a player uses it."""

import re
from pathlib import Path

import pytest
import requests
from playwright.sync_api import expect

import referee
from tests.support import ROOT, SAMPLES, sample
from tests.web.browsing import HOSTILE, expected, looks_right, pick, play, press, sit_down


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_check(open_page, scheme):
    page = open_page(color_scheme=scheme)
    press(page, "A quick dispute")
    expect(page.locator(".verdict")).to_contain_text("Bình broke the rules.")
    expect(page.locator(".findings")).to_contain_text("Allowed where a pass lasts one turn.")
    expect(page.locator("#picture .faulty").get_by_role("img", name="A of spades")).to_be_visible()
    page.locator(".house-rules > summary").click()
    looks_right(page)
    page.get_by_label("Passing", exact=True).select_option(label="a pass lasts one turn")
    press(page, "Get a ruling")
    expect(page.locator(".verdict")).to_contain_text("Every move here is legal.")
    page.reload()
    expect(page.locator(".verdict")).to_contain_text("Every move here is legal.")
    press(page, "Save to the archive")
    expect(page.get_by_role("listitem").filter(has_text="a pass lasts one turn")).to_be_visible()


def test_unreadable_lines_of_an_upload_are_marked_and_kept(open_page):
    page, text = open_page(), f"Players: An, Bình\nAn: 5\n{HOSTILE}: 6\nAn: 7"
    page.get_by_label("Open a file").set_input_files(
        {"name": "a.txt", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
    )
    expect(page.locator("#marks .unread")).to_have_text(f"{HOSTILE}: 6")
    expect(page.get_by_label("The record", exact=True)).to_have_value(text)
    press(page, "Line 3")
    looks_right(page)
    page.keyboard.type("Bình: 6")
    press(page, "Get a ruling")
    expect(page.locator(".verdict")).to_contain_text("Every move here is legal.")


def test_a_choice_mends_its_line(open_page):
    page = open_page()
    page.get_by_label("The record", exact=True).fill("Players: Hà, Nam\nHà: 9♦\nNamm: 9♥")
    press(page, "Get a ruling")
    expect(page.locator(".choices button")).to_have_count(1)
    looks_right(page)
    press(page, "Nam")
    expect(page.locator(".verdict")).to_contain_text("Every move here is legal.")
    expect(page.get_by_label("The record", exact=True)).to_have_value("Players: Hà, Nam\nHà: 9♦\nNam: 9♥")


def test_the_same_box_takes_a_question_and_turns_away_a_photo(open_page):
    page = open_page()
    press(page, "A question")
    expect(page.locator(".verdict")).to_contain_text("No.")
    expect(page.get_by_role("button", name="Save to the archive")).to_be_hidden()
    looks_right(page)
    page.get_by_label("Open a file").set_input_files(ROOT / "docs" / "check.png")
    expect(page.locator("#problem")).to_contain_text("This is a photo")
    assert "415" in page.complaints.pop()


def test_each_hands_steps_are_fetched_when_it_is_picked(open_page):
    page, log = open_page(), sample("clean-match.json")
    opening = f"{log['hands'][1]['moves'][0]['player']}: "
    press(page, "A whole match")
    for _page in ("check", "match"):
        expect(page.locator("#replay-link")).to_contain_text("Move 1 of")
        with page.expect_response(re.compile("steps=2")):
            page.locator("#replay-hand").select_option("2")
        expect(page.locator("#replay-link")).to_have_text(f"Move 1 of {len(log['hands'][1]['moves'])}")
        expect(page.locator("#replay-said")).to_contain_text(opening)
        if _page == "check":
            press(page, "Save to the archive")
            page.wait_for_url(re.compile("/matches/"))


def test_replay(open_page):
    page = open_page(viewport={"width": 1280, "height": 800})
    page.get_by_label("Open a file").set_input_files(SAMPLES / "illegal-move.json")
    expect(page.locator("#replay-fault")).to_contain_text("diamonds rank above clubs")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#replay-said")).to_have_text("Chi: 2♦")
    expect(page.locator("#replay-seats .turn")).to_contain_text("An")
    expect(page.locator("#replay-seats .turn").get_by_role("img", name="2 of clubs")).to_be_visible()
    expect(open_page(page.url).locator("#replay-said")).to_have_text("Chi: 2♦")
    press(page, "First move")
    press(page, "Next fault")
    expect(page.locator("#replay-link")).to_contain_text("Move 14 of")
    expect(page.locator(".ledger")).to_contain_text("Bình: +2 for first place")
    expect(page.locator(".chart polyline")).to_have_count(3)
    looks_right(page)


def test_record(open_page):
    page = open_page("/record")
    sit_down(page, [HOSTILE, "Bình"], "casual")
    status = page.locator("#status")
    page.locator("#seats button").first.click()
    play(page, "3S")
    expect(status).to_have_text("It is Bình's turn.")
    play(page, "4D 5D")
    expect(page.locator("#faults")).to_contain_text("is no combination")
    looks_right(page)
    press(page, "Take it back")
    play(page, "9D")
    play(page, "9C")
    expect(page.locator("#faults")).to_contain_text("diamonds rank above clubs")
    press(page, "Keep it")
    page.reload()
    expect(status).to_have_text("It is Bình's turn.")
    expect(page.locator("#faults")).to_be_empty()

    page.context.set_offline(True)
    press(page, "Pass")
    play(page, "4S 5S 6S 7S 8S 9S 10S JS QS KS AS")
    expect(page.locator("#connection")).to_contain_text("No connection")
    page.context.set_offline(False)
    expect(status).to_contain_text(f"The hand is over: {HOSTILE}, Bình.")
    expected(page, "ERR_INTERNET_DISCONNECTED")
    expect(page.locator("#seats button").first).to_contain_text("1 pts")
    press(page, "Next hand")
    expect(status).to_have_text(f"{HOSTILE} leads.")

    with page.expect_download() as download:
        press(page, "Download transcript")
    report = referee.check(Path(download.value.path()).read_bytes())
    assert ([f.code for f in report.findings], report.totals) == (["too_low"], {HOSTILE: 1, "Bình": 0})
    press(page, "Save to the archive")
    expect(page.get_by_role("heading", level=1)).to_have_text(f"{HOSTILE}, Bình")
    looks_right(page)


def test_record_scores_leftovers_once_they_are_shown(open_page):
    page = open_page("/record")
    sit_down(page, ["An", "Bình"], "dem-la")
    page.locator("#seats button").first.click()
    play(page, "3S 4S 5S 6S 7S 8S 9S 10S JS QS KS")
    press(page, "Pass")
    play(page, "4H 4D")
    expect(page.locator("#status")).to_contain_text("To score it")
    page.locator("#seats button").last.click()
    pick(page, "3H 5H 5D 6H 7H 8H 9H 10H JH QH KH KC 2H")
    press(page, "Left in hand")
    expect(page.locator("#seats button").first).to_contain_text("28 pts")


def test_score_sheet(open_page):
    page = open_page("/sheet")
    sit_down(page, ["An", "Bình", "Chi", HOSTILE], "mien-nam")
    totals = page.locator("tfoot td")
    for name in ("Chi", "An", "Bình"):
        page.get_by_role("button", name=f"Hand 1, {name}").click()
    expect(totals).to_have_text(["1", "−1", "2", "−2"])
    page.get_by_text("Chops, leftovers and sums").click()
    for button, plays in (
        ("Add a chop", [("An", "2H"), ("Bình", "9S 9C 9D 9H")]),
        ("Add leftovers", [(HOSTILE, "2S")]),
    ):
        press(page, button)
        for player, cards in plays:
            page.locator("#ask-player").select_option(label=player)
            pick(page, cards)
            press(page, "Done")
    expect(totals).to_have_text(["−1", "1", "3", "−3"])
    page.get_by_role("checkbox", name=HOSTILE).check()
    expect(totals).to_have_text(["−1", "1", "5", "−5"])
    looks_right(page)
    page.reload()
    press(page, "Save to the archive")
    expect(page.locator(".numbers tfoot td")).to_have_text(["−1", "1", "5", "−5"])


def test_score_sheet_counts_cards(open_page):
    page = open_page("/sheet")
    sit_down(page, ["An", "Bình"], "dem-la")
    page.get_by_role("button", name="Hand 1, An").click()
    page.get_by_role("textbox", name="Bình").press_sequentially("12", delay=100)
    expect(page.locator("tfoot td")).to_have_text(["12", "−12"])


def test_archive(open_page, run, server):
    run("import", SAMPLES / "clean-match.json", SAMPLES / "score-sheet.txt")
    key = run("keys", "create", "organiser", "--scope", "admin").stdout.strip()
    page = open_page("/archive")
    page.get_by_label("Key").fill(key)
    looks_right(page)
    press(page, "Sign in")
    page.get_by_label("Player").fill("dung")
    press(page, "Search")
    expect(page.locator(".matches li")).to_have_count(2)
    looks_right(page)
    page.get_by_role("link", name="With findings").click()
    expect(page.locator(".matches li")).to_have_count(1)
    page.get_by_role("link", name="Saturday's sheet").click()
    expect(page.locator("#match")).to_contain_text("unchanged since it was stored")

    press(page, "Share")
    expect(page.locator("#share-url")).to_have_value(re.compile("/shared/"))
    address = page.locator("#share-url").input_value()
    guest = open_page(address)
    expect(guest.locator(".findings")).to_contain_text("−2 for 2♥ left in hand")
    expect(guest.get_by_role("button", name="Void")).to_have_count(0)
    press(page, "Stop sharing")
    expect(page.locator("#problem")).to_contain_text("withdrawn")
    assert requests.get(address).status_code == 404

    page.get_by_role("link", name="Correct").click()
    record = page.get_by_label("The record", exact=True)
    record.fill(record.input_value().replace("Dũng -2", "Dũng -4").replace("Chi 3, Dũng -1", "Chi 3, Dũng -3"))
    press(page, "Get a ruling")
    press(page, "Save the correction")
    expect(page.get_by_role("link", name="in place of an earlier record")).to_be_visible()
    match = page.url
    for action, done, matches in (("Accept", "Accepted", "2"), ("Void", "Voided", "1")):
        page.goto(match)
        press(page, action)
        page.get_by_role("textbox", name="Reason").fill(HOSTILE)
        press(page, "Confirm")
        expect(page.locator(".history")).to_contain_text(f"{done} {HOSTILE}")
        looks_right(page)
        page.goto("/standings")
        expect(page.get_by_role("row", name="Dũng").get_by_role("cell").first).to_have_text(matches)
    looks_right(page)
    press(page, "Sign out")
    expect(page.get_by_role("heading", level=1)).to_have_text("Was that legal?")
    page.goto("/archive")
    expect(page.get_by_label("Key")).to_be_visible()


def test_the_api_documentation_draws_under_the_content_security_policy(open_page):
    expect(open_page("/docs").get_by_text("May this be played on that?")).to_be_visible()
