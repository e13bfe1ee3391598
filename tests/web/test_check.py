"""Check keeps what was entered, and ties each answer to the input that it is about."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support import SAMPLES, sample
from tests.web.browsing import check, looks_right, press, sit_down

FOUL = "Players: An, Bình\nAn: 9\nBình: 5"
OLD_PHONE = """delete window.CompressionStream; delete window.DecompressionStream; delete AbortSignal.timeout;
  for (const name of ["with", "toSorted", "toSpliced", "toReversed"]) delete Array.prototype[name];"""


def record(page):
    return page.get_by_label("The record", exact=True)


def preset(page):
    return page.get_by_label("Rules", exact=True)


def selected(page):
    return record(page).evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)")


def set_a_pass_to_last_one_turn(page):
    page.locator(".house-rules > summary").click()
    page.get_by_label("Passing", exact=True).select_option('"turn"')


@pytest.mark.parametrize("checked_first", [True, False])
def test_a_house_rule_changes_the_records_own_rules(open_page, checked_first):
    page = open_page()
    record(page).fill((SAMPLES / "score-sheet.txt").read_text("utf-8"))
    if checked_first:
        press(page, "Get a ruling")
        expect(page.locator("#rule-chops")).to_have_value('"last_pays_all"')
    set_a_pass_to_last_one_turn(page)
    press(page, "Get a ruling")
    for _shown in ("checked", "reloaded"):
        expect(page.locator(".verdict")).to_contain_text("(Miền Nam) rules, except that a pass lasts one turn")
        expect(page.locator(".findings li")).to_have_count(1)
        expect(page.locator("#out-of-date")).to_be_hidden()
        page.reload()
    press(page, "Save to the archive")
    page.wait_for_url(re.compile("/matches/"))
    expect(page.locator(".verdict")).to_contain_text("(Miền Nam) rules, except that a pass lasts one turn")


def test_the_tables_rules_give_way_to_a_files_rules_and_say_so_over_a_notes(open_page):
    page = open_page()
    preset(page).select_option("mien-bac")
    check(page, f"Rules: dem-la\n{FOUL}")
    expect(page.locator("#ruling")).to_contain_text("The record itself names other rules")
    looks_right(page)
    page.get_by_label("Open a file").set_input_files(SAMPLES / "score-sheet.txt")
    expect(page.locator(".verdict")).to_contain_text("(Miền Nam) rules.")
    expect(preset(page)).to_have_value("mien-bac")
    press(page, "Judge it by my table's")
    expect(page.locator(".verdict")).to_contain_text("(Miền Bắc) rules.")
    press(page, "Judge it by those")
    expect(page.locator(".verdict")).to_contain_text("(Miền Nam) rules.")


def test_house_rules_stay_when_a_preset_is_chosen_until_they_are_cleared(open_page):
    page = open_page()
    set_a_pass_to_last_one_turn(page)
    preset(page).select_option("dem-la")
    expect(page.get_by_label("Passing", exact=True)).to_have_value('"turn"')
    press(page, "Clear the house rules")
    expect(page.get_by_label("Passing", exact=True)).to_have_value('"round"')


def test_what_was_typed_or_picked_is_kept_through_a_reload_a_language_another_page_and_a_sample(open_page):
    page = open_page()
    check(page, FOUL)
    expect(page.locator(".verdict")).to_be_visible()
    record(page).fill(typed := f"{FOUL}\nAn: K")
    preset(page).select_option("casual")
    page.reload()
    page.get_by_role("link", name="Tiếng Việt").click()
    page.get_by_role("link", name="English").click()
    expect(record(page)).to_have_value(typed)
    page.get_by_role("link", name="Record", exact=True).click()
    page.get_by_role("link", name="Check", exact=True).click()
    for name in ("A quick dispute", "A score sheet", "Bring back what I first wrote"):
        press(page, name)
    expect(record(page)).to_have_value(typed)
    expect(preset(page)).to_have_value("casual")


def test_a_ruling_is_marked_while_it_is_not_about_what_is_in_the_form(open_page):
    page, held = open_page(), []
    notice, save = page.locator("#out-of-date"), page.get_by_role("button", name="Save to the archive")
    check(page, FOUL)
    for change, back in (
        (lambda: record(page).fill(f"{FOUL}\nAn: K"), lambda: record(page).fill(FOUL)),
        (lambda: preset(page).select_option("casual"), lambda: preset(page).select_option("")),
    ):
        expect(save).to_be_visible()
        change()
        expect(notice).to_contain_text("Out of date")
        expect(save).to_be_hidden()
        looks_right(page)
        back()
        expect(notice).to_be_hidden()
    page.route(re.compile("/ruling"), lambda route: held.append(route), times=1)
    check(page, FOUL.replace("5", "K"))
    expect(notice).to_have_text("Asking the referee…")
    record(page).fill(FOUL)
    held[0].continue_()
    expect(page.locator(".verdict")).to_contain_text("Every move here is legal.")
    expect(notice).to_contain_text("Out of date")


@pytest.mark.parametrize(
    "hands",
    [
        "Hand\tAn\tBình\n3\t1\t0\n4\t1\t0\n5\t0\t7",
        "Players: An, Bình\nHand 3\nPlaces: An\nHand 4\nPlaces: An\nHand 5\nPlaces: Bình, An\nScores: An 0, Bình 7",
    ],
)
def test_hands_are_called_what_the_record_calls_them(open_page, hands):
    page = open_page()
    check(page, f"Rules: standard\n{hands}")
    for _page in ("check", "match"):
        expect(page.locator(".place")).to_contain_text("Hand 5")
        expect(page.locator("#scores tbody th")).to_contain_text(["3", "4", "5"])
        expect(page.locator(".unchecked")).to_contain_text("hands 3–5")
        assert "Hand 1" not in page.locator("#reading").text_content()
        if _page == "check":
            press(page, "Save to the archive")
            page.wait_for_url(re.compile("/matches/"))


def test_a_wrong_score_marks_its_cell_and_leads_to_its_hand(open_page):
    page, log = open_page(), sample("clean-match.json")
    del log["totals"], log["winners"]
    log["hands"][1]["scores"]["An"] = 77
    check(page, log)
    expect(page.locator("#scores td.faulty")).to_contain_text("written as 77")
    looks_right(page)
    link = page.get_by_role("link", name="See this hand")
    for shown in (open_page("/" + link.get_attribute("href")), (link.click(), page)[1]):
        expect(shown.get_by_role("heading", name="Ledger of hand 2")).to_be_visible()
    page.locator("#replay-hand").select_option("1")
    expect(page.locator("#replay-link")).to_contain_text("Move 1 of")
    page.locator("#replay-hand").press("ArrowRight")
    expect(page.locator("#replay-link")).to_contain_text("Move 2 of")
    expect(page.locator("#replay-hand")).to_have_value("1")


def test_a_link_to_the_replay_opens_in_a_new_tab_even_on_an_old_phone(open_page):
    page = open_page(before=OLD_PHONE)
    check(page, f"{FOUL}\nPlaces: An")
    address = "/" + page.get_by_role("link", name="See it in the replay").get_attribute("href")
    expect(open_page(address, before=OLD_PHONE).locator("#replay-said")).to_have_text("Bình: 5")
    expect(page.locator("#replay-seats .turn")).to_have_count(0)
    cut_short = re.sub(r"(log=.{20})[^&]*", r"\1", address)
    expect(open_page(cut_short).locator("#problem")).to_contain_text("cut short or damaged")


def test_a_link_that_a_browser_packed_still_opens(open_page):
    page = open_page()
    pack = """async (text) => {
      const bytes = await new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"))).bytes();
      return btoa(String.fromCharCode(...bytes)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
    }"""
    expect(record(open_page(f"/#log={page.evaluate(pack, FOUL)}"))).to_have_value(FOUL)


def test_the_other_marks_follow_their_lines_when_one_is_mended(open_page):
    page = open_page()
    check(page, "Players: An, Bình\nAn: 5\nChi: 6\nAn: 7\nDũng: 8")
    expect(page.locator("#marks .unread")).to_have_count(2)
    press(page, "Line 3")
    page.keyboard.type("Bình: 6\nAn: pass")
    expect(page.locator("#marks .unread")).to_have_text(["Dũng: 8"])
    press(page, "Line 6")
    assert selected(page) == "Dũng: 8"


def test_a_bad_card_in_json_has_its_line(open_page):
    moves = [{"player": "An", "cards": ["3S"], "meta": {"a/b": ["]", {}]}}, {"player": "Bình", "cards": ["4S", "5X"]}]
    page, text = open_page(), json.dumps({"players": ["An", "Bình"], "hands": [{"moves": moves}]}, indent=1)
    check(page, text)
    press(page, f"Line {text[: text.index('5X')].count(chr(10)) + 1}")
    assert selected(page) == '"5X"'


def test_a_bad_house_rule_is_shown_in_the_form_and_in_its_words(open_page):
    page = open_page()
    preset(page).select_option("mien-nam")
    price, points = page.locator("[data-path='prices.quad'] input"), page.locator("[data-option=place_points] input")
    fold = "open => document.querySelectorAll('#rules details').forEach(each => (each.open = open))"
    page.evaluate(fold, True)
    price.fill("0.5")
    page.evaluate(fold, False)
    check(page, FOUL)
    expect(price).to_be_focused()
    price.fill("4")
    page.evaluate(fold, True)
    points.first.fill("1 2")
    page.evaluate(fold, False)
    press(page, "Get a ruling")
    expect(page.locator("#problem")).to_contain_text("needs 4 numbers")
    expect(page.locator("#problem")).not_to_contain_text(re.compile("place_points|/"))
    page.locator("#problem button").click()
    expect(points.first).to_be_focused()


def test_vietnamese_pages_have_vietnamese_samples_and_no_presets_ids(open_page, run):
    run("import", SAMPLES / "score-sheet.txt")
    page = open_page("/?lang=vi")
    for button in page.locator("[data-sample]").all()[:-2]:
        button.click()
        expect(page.locator("#out-of-date")).to_be_hidden()
        expect(page.locator("#log")).not_to_have_value(re.compile(r"\b(Hand|Players|pair)\b"))
        assert not re.search("casual|mien-bac|dem-la", page.locator("#ruling").inner_text())
    page.goto("/archive")
    expect(page.locator("main")).not_to_contain_text("mien-nam")
    page.locator(".matches a").click()
    assert "mien-nam" not in page.locator("main").inner_text()


@pytest.mark.parametrize("lang", ["en", "vi"])
def test_large_text_stays_on_the_screen_and_the_charts_labels_can_be_read(open_page, lang):
    page = open_page(f"/?lang={lang}")
    page.locator("[data-sample]").nth(-2).click()
    scale = "text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a"
    assert page.locator(".chart text").first.evaluate(scale) >= 12
    for path in ("/", "/record", "/sheet", "/beats", "/archive"):
        page.goto(path)
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path


def type_with_telex(page, *syllables):
    """Each is the states that a syllable goes through while it is composed."""
    keyboard = page.context.new_cdp_session(page)
    for *composing, done in syllables:
        for text in composing:
            keyboard.send(
                "Input.imeSetComposition", {"text": text, "selectionStart": len(text), "selectionEnd": len(text)}
            )
            page.wait_for_timeout(20)
        keyboard.send("Input.insertText", {"text": done})


def test_typing_through_an_input_method(open_page):
    page, binh = open_page(), ("B", "Bi", "Bin", "Binh", "Bình", "Bình")
    check(page, "Players: An, Bình\nAn: 5\nChi: 6\nAn: 7\nDũng: 8")
    press(page, "Line 3")
    type_with_telex(page, binh, (": ",), ("d", "đ", "đa", "đan", "đanh", "đánh", "đánh"), (" 6",))
    expect(record(page)).to_have_value("Players: An, Bình\nAn: 5\nBình: đánh 6\nAn: 7\nDũng: 8")
    expect(page.locator("#marks .unread")).to_have_text(["Dũng: 8"])

    page.goto("/sheet")
    sit_down(page, ["An", "Chi"], "dem-la")
    page.get_by_role("button", name="Hand 1, An").click()
    page.get_by_role("textbox", name="Chi").focus()
    type_with_telex(page, ("1", "12", "12"))
    expect(page.locator("tfoot td")).to_have_text(["12", "−12"])
    page.get_by_text("Somebody else has come").click()
    page.get_by_label("Their name").focus()
    type_with_telex(page, binh)
    press(page, "Add them")
    expect(page.get_by_role("columnheader", name="Bình")).to_be_visible()


def test_the_documentations_own_button_sends_a_request_that_works(open_page):
    page = open_page("/docs", viewport={"width": 1280, "height": 800})
    for summary in ("Judge a log", "May this be played on that?"):
        block = page.locator(".opblock", has=page.get_by_text(summary, exact=True))
        block.get_by_text(summary, exact=True).click()
        block.get_by_role("button", name="Try it out").click()
        with page.expect_response(re.compile("/v1/")) as answered:
            block.get_by_role("button", name="Execute").click()
        assert answered.value.status == 200
