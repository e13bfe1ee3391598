"""Score sheets on the Check page, pasted or opened as files."""

import io
import re

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.web.browsing import HOSTILE, check, confirm, downloaded, looks_right, press

ROWS = [
    ["Hand", "An", "Bình", "Chi", "Notes"],
    [1, 2, 0, -2, HOSTILE],
    [2, -2, 2, 0, ""],
    [3, 0, -2, 3, ""],
    [4, 2, -2, 0, ""],
    ["Total", 2, -1, 1, ""],
]


def written(between, end="\n"):
    return "".join(between.join(map(str, row)) + end for row in ROWS)


def workbook():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in ROWS:
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


def open_file(page, name, data):
    picker = page.get_by_label("Open a file")
    assert name[name.index(".") :] in picker.get_attribute("accept").split(",")
    picker.set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})
    expect(page.locator("#grid")).to_be_visible()


def test_the_sample_is_shown_as_its_grid_and_ruled_on_once_that_is_confirmed(open_page):
    page = open_page()
    press(page, "Pasted cells")
    expect(page.locator("#grid .totals td.faulty")).to_be_in_viewport()
    expect(page.locator(".verdict.inconclusive")).to_contain_text("If the sheet is read as shown")
    expect(page.get_by_role("button", name="Save to the archive")).to_be_hidden()
    looks_right(page)
    confirm(page)
    expect(page.locator(".verdict.invalid")).to_be_visible()


def test_roles_the_winning_total_and_the_stake_are_controls(open_page):
    page = open_page()
    verdict = page.locator(".verdict")
    check(page, "Hand,An,Bình,Chi,Fines\n1,3,-1,-2,1\n2,-4,3,1,0\n3,5,-3,-2,2\n4,-9,9,0,0")
    expect(page.get_by_label("Is “Fines” a player?", exact=True).first).to_be_visible()
    page.locator("select[aria-label='Is “Fines” a player?']").select_option(label="Not a player")
    expect(verdict).to_contain_text("Bình wins, with the highest total")
    page.locator("select[aria-label*='4 -9 9 0']").select_option(label="Not counted")
    expect(verdict).to_contain_text("An wins, with the highest total")
    page.locator("select[aria-label='Which total wins?']").select_option(label="Lowest wins")
    expect(verdict).to_contain_text("Chi wins, with the lowest total")
    page.get_by_label("What a point is worth").fill("5k")
    page.keyboard.press("Enter")
    expect(page.locator("#settling")).to_contain_text("An pays Chi 15,000 đ")
    looks_right(page)
    expect(open_page(page.url).locator("#settling")).to_contain_text("An pays Chi 15,000 đ")


def test_clearing_the_stake_overrules_one_in_the_sheets_own_words(open_page):
    page = open_page()
    check(page, "5k a point\nHand An Bình\n1 1 -1\n2 2 -2\nTotal 3 -3")
    expect(page.locator("#settling")).to_contain_text("Bình pays An 15,000 đ")
    page.get_by_label("What a point is worth").fill("")
    page.keyboard.press("Enter")
    expect(page.locator("#settling")).to_contain_text("Give the stake")


def test_another_worksheet_is_one_tap_away_and_is_what_is_stored(open_page):
    book, saved, page = openpyxl.Workbook(), io.BytesIO(), open_page()
    for sheet, winner in ((book.active, "An"), (book.create_sheet("Week 2"), "Em")):
        for row in (["Hand", winner, "Bình"], [1, 1, 0], [2, 0, 1], [3, 1, 0], ["Total", 2, 1]):
            sheet.append(row)
    book.save(saved)
    open_file(page, "weeks.xlsx", saved.getvalue())
    page.get_by_role("button", name="The worksheet “Week 2”").click()
    expect(page.get_by_label("The record", exact=True)).to_have_value(re.compile("Em"))
    press(page, "Save to the archive")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Em")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_cells_are_marked_by_findings_and_rows_by_odd_hands(open_page, scheme):
    page = open_page(color_scheme=scheme)
    check(page, written("\t"))
    expect(page.locator("#grid tr.odd th")).to_contain_text("3")
    expect(page.locator("#grid .faulty")).to_have_text(["✕ -1"])
    expect(page.locator("#grid td.note").first).to_have_text(HOSTILE)
    looks_right(page)
    confirm(page)
    press(page, "Save to the archive")
    press(page, "Share")
    expect(page.locator("#share-url")).to_have_value(re.compile("/shared/"))
    guest = open_page(page.locator("#share-url").input_value())
    expect(guest.locator("#grid .faulty")).to_have_count(1)
    expect(guest.locator("main")).not_to_contain_text(HOSTILE)


def test_a_wrong_score_marks_its_cell(open_page):
    page = open_page()
    check(page, "Rules: standard\nHand\tAn\tBình\n1\t1\t0\n2\t0\t7\n")
    expect(page.locator("#grid tbody tr").last.get_by_role("img", name="A fault was found here")).to_be_visible()
    expect(page.locator("#grid .faulty")).to_have_count(1)


def test_a_file_is_archived_as_it_came_even_across_signing_in(open_page, run):
    key, data = run("keys", "create", "organiser", "--scope", "admin").stdout.strip(), workbook()
    page = open_page()
    open_file(page, "night.xlsx", data)
    expect(page.get_by_label("The record", exact=True)).to_have_value(re.compile("Hand\tAn\tBình"))
    confirm(page)
    press(page, "Save to the archive")
    page.get_by_role("link", name="Sign in").click()
    assert "401" in page.complaints.pop()
    page.get_by_label("Key").fill(key)
    press(page, "Sign in")
    press(page, "Save to the archive")
    assert downloaded(page, "link", "Download the upload") == data


@pytest.mark.parametrize("edited", [False, True])
def test_a_file_gives_way_to_its_text_once_that_is_edited(open_page, edited):
    page, data = open_page(), written(",", "\r\n").encode("utf-8-sig")
    open_file(page, "night.csv", data)
    if edited:
        data = written(",").replace("Total,2,-1", "Total,2,-2").encode()
        check(page, data.decode())
        expect(page.locator("#grid .faulty")).to_have_count(0)
    confirm(page)
    press(page, "Save to the archive")
    assert downloaded(page, "link", "Download the upload") == data
