"""An organiser's pages."""

import json
import sqlite3
from contextlib import closing

import requests
from playwright.sync_api import expect

from tests.archive.test_club import WHY, sheet
from tests.support import SAMPLES, one_hand
from tests.web.browsing import HOSTILE, check, expected, looks_right, press, press_again
from tests.web.test_live import signed_in


def stored(server, log, then=None):
    match = requests.post(f"{server.url}/v1/matches", json=log).json()["id"]
    if then:
        requests.post(f"{server.url}/v1/matches/{match}/{then}", json=WHY)
    return match


def amend(page, how):
    press(page, how)
    page.get_by_role("textbox", name="Reason").fill("agreed")
    looks_right(page)
    press(page, "Confirm")


def test_many_files_at_once(open_page, server, tmp_path):
    stored(server, one_hand(1), "void")
    (tmp_path / "night.ndjson").write_text("\n".join(json.dumps(one_hand(seed)) for seed in (1, 2, 2)) + "\n")
    (tmp_path / f"{HOSTILE}.txt").write_text("Players: An, Bình\nAn: 1♠")
    page = open_page("/archive")
    page.get_by_label("Choose files").set_input_files(
        [SAMPLES / "so-diem.txt", *tmp_path.glob("*.ndjson"), *tmp_path.glob("*.txt")]
    )
    expect(page.locator("#uploading")).to_contain_text("Stored: 2. Already there: 1. Skipped: 1. Refused: 1. Done.")
    expect(page.locator("#uploaded li").last).to_contain_text("Not stored. Line 2")
    looks_right(page)
    press(page, "Store it anyway")
    expect(page.locator("#uploading")).to_contain_text("Stored: 3. Already there: 1. Skipped: 0.")
    page.reload()
    expect(page.locator("#count")).to_have_text("Matches 1–4 of 4")
    expected(page, "422")


def test_an_upload_whose_reading_is_in_question_leads_to_check(open_page):
    page = open_page("/archive")
    page.get_by_label("Choose files").set_input_files(SAMPLES / "pasted-sheet.txt")
    address = page.get_by_role("link", name="See how it was read").get_attribute("href")
    expect(open_page(address).get_by_role("button", name="Yes, that is the sheet")).to_be_visible()
    expected(page, "422")


def test_saving_a_voided_log_asks_first(open_page, server):
    stored(server, one_hand(1), "void")
    page = open_page()
    check(page, one_hand(1))
    press(page, "Save to the archive")
    press(page, "Cancel")
    assert len(requests.get(f"{server.url}/v1/matches").json()["items"]) == 1
    press_again(page, "Save to the archive")
    press(page, "Store it anyway")
    expect(page.locator(".lede .badge")).to_have_text("verified")


def test_doubles_are_merged_and_parted(open_page, server):
    for name in ("Bình", "Binh", f"Bé/{HOSTILE}"):
        stored(server, sheet(name, "An", event="Tết"), "accept")
    page = open_page("/standings?player=bin")
    expect(page.locator("main")).to_contain_text("only the matches found for “bin”")
    assert page.locator("#events option").get_attribute("value") == "Tết"
    looks_right(page)
    page.get_by_role("link", name="See who").click()
    looks_right(page)
    press(page, "Merge")
    expect(page.locator("#merged")).to_contain_text("Binh → Bình")
    page.get_by_label("This name or id").fill(f"Bé/{HOSTILE}")
    page.get_by_label("is the same as").fill("Bình")
    press(page, "Merge these")
    expect(page.locator("#merged li")).to_have_count(2)
    page.wait_for_load_state("domcontentloaded")
    page.locator("#merged li", has_text="Binh").get_by_role("button", name="Undo").click()
    expect(page.locator("#doubles")).to_contain_text("Binh → Bình")
    page.get_by_role("link", name="Standings").click()
    expect(page.locator("tbody tr").first).to_have_text("1 Bình 222")


def test_accepting_shows_what_will_count_and_erasing_what_remains(open_page, server):
    stored(server, sheet("An", "Chi"))
    hands = [{"scores": {"An": 3, "Bình": -3}}, {}]
    page = open_page(f"/matches/{stored(server, sheet('An', 'Bình', ruleset='mien-nam', hands=hands))}")
    press(page, "Accept")
    expect(page.locator("#figures tbody tr").first).to_have_text("An03 + ?")
    expect(page.locator("#figures .notice")).to_contain_text("leave out hand 2")
    press(page, "Cancel")
    amend(page, "Erase")
    expect(page.locator(".narrow li")).to_have_text("An is still named in matches (1) or live tables (0).")
    assert page.reload().status == 410
    expected(page, "410")


def test_a_damaged_match_is_unshared_and_voided(open_page, server, sqlite_url):
    match = stored(server, one_hand(1))
    requests.post(f"{server.url}/v1/matches/{match}/share")
    with closing(sqlite3.connect(sqlite_url.removeprefix("sqlite:///"), isolation_level=None)) as database:
        database.execute("UPDATE bodies SET body = x'00'")
    page = open_page(f"/matches/{match}")
    press(page, "Stop sharing")
    expect(page.locator("#problem")).to_contain_text("withdrawn")
    amend(page, "Void")
    expect(page.locator("main")).to_contain_text("This match is void")
    page.goto("/archive")
    expect(page.locator(".badge")).to_have_text(["fails its audit", "void"])


def test_a_sign_out_that_fails_says_so(open_page, run):
    page = signed_in(open_page, run("keys", "create", "host").stdout.strip(), "/archive")
    page.wait_for_url(lambda url: "sign-in" not in url)
    page.route("**/sign-out", lambda route: route.abort(), times=1)
    press(page, "Sign out")
    expect(page.get_by_role("alert")).to_contain_text("still signed in")
    run("keys", "revoke", "host")
    press(page, "Sign out")
    expect(page.get_by_role("button", name="Sign out")).to_have_count(0)
    expected(page, "ERR_FAILED")


def test_many_sheets_are_accepted_at_once_and_their_debts_repaid(open_page, server):
    for hand in ({"An": 20, HOSTILE: -20}, {"An": -5, HOSTILE: 5}):
        rules, stake = {"scoring": "as_written", "target": 100}, {"amount": "1000", "unit": "đ"}
        stored(server, {"ruleset": rules, "players": list(hand), "stake": stake, "hands": [{"scores": hand}]})
    page = open_page("/archive")
    page.get_by_label("Choose all").check()
    press(page, "Accept those chosen")
    expect(page.locator("#amend-list li")).to_contain_text(["An −5", "An 20"])
    looks_right(page)
    page.get_by_role("textbox", name="Reason").fill("as agreed")
    press(page, "Confirm")
    expect(page.locator(".badge", has_text="accepted")).to_have_count(2)
    page.get_by_role("link", name="Standings").click()
    page.get_by_role("link", name="Money").click()
    expect(page.locator("tbody tr")).to_contain_text(["15,000 đ", "−15,000 đ"])
    looks_right(page)
    page.get_by_role("link", name="Debts").click()
    press(page, "Paid")
    page.get_by_label("How much was paid?").fill("10k")
    press(page, "Confirm")
    expect(page.locator("#owed")).to_contain_text("An 5,000 đ")
    looks_right(page)
    press(page, "Take it back")
    page.locator("dialog[open]").get_by_role("button", name="Take it back").click()
    expect(page.locator("#owed")).to_contain_text("An 15,000 đ")


def test_erasing_lists_what_will_go_and_has_no_reason_waiting(open_page, server):
    table = requests.post(f"{server.url}/v1/tables", json=one_hand(1, title=HOSTILE)).json()["id"]
    match = requests.post(f"{server.url}/v1/tables/{table}/close").json()["id"]
    page = open_page(f"/matches/{match}")
    press(page, "Void")
    page.get_by_role("textbox", name="Reason").fill("An cheated")
    press(page, "Cancel")
    press(page, "Erase")
    expect(page.locator("#amend-list li")).to_contain_text(["The match", f"The live table of {HOSTILE}"])
    expect(page.get_by_role("textbox", name="Reason")).to_have_value("")
    looks_right(page)


def test_a_correction_that_changes_nothing_says_so(open_page, server):
    page = open_page(f"/matches/{requests.post(f'{server.url}/v1/matches', json=one_hand(1)).json()['id']}/correct")
    press(page, "Get a ruling")
    press(page, "Save the correction")
    expect(page.locator("#save-problem")).to_contain_text("nothing was saved")


def test_the_whole_archive_is_audited_from_its_page(open_page, server):
    stored(server, one_hand(1))
    page = open_page("/audit")
    press(page, "Audit the archive")
    expect(page.locator("#audited")).to_have_text("Nothing is wrong. Matches checked: 1.")
    page.get_by_label("A checkpoint that you kept").fill("1:" + "0" * 64)
    press(page, "Audit the archive")
    expect(page.locator("#audit-found")).to_contain_text("cut short or rewritten")
    looks_right(page)
