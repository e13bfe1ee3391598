"""The picture of a round: a proposal that anybody can mend and confirm by tapping."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browsing import HOSTILE, check, confirm, looks_right, pick, press, with_rules

CHAT = """[21:14] Lan: I led a pair of 9s
[21:14] Hùng: anyone want more tea
[21:15] Mai: lowkey yeeted 8 8
[21:15] Hùng: pair of jacks
[21:16] Lan: or was it 7 lol"""
COMES_BACK = "Players: An, Bình, Chi\nAn: 5\nBình: pass\nChi: 9\nAn: J\nBình: K"
SMALL = {"viewport": {"width": 360, "height": 640}}


def verdict(page):
    return page.locator(".verdict h2")


def moves(page):
    return page.locator("#drawn .move")


def drawn(page, *rows):
    expect(moves(page)).to_have_text([re.compile(r"\W*".join(row.split())) for row in rows])


def in_the_dialog(page, *names):
    for name in names:
        page.locator("dialog[open]").get_by_role("button", name=name, exact=True).click()


def any_suit(*ranks):
    return [f"{rank}, suit not known" for rank in ranks]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_story_is_drawn_proposed_and_confirmed_on_the_first_screen(open_page, scheme):
    page = open_page(color_scheme=scheme, **SMALL)
    check(page, f'I led 9 9, "{HOSTILE}" played 8 8, is that ok <b>ref</b>?')
    expect(verdict(page)).to_have_text(re.compile("^If that is what happened, .* is lower than your pair of 9s"))
    for shown in (moves(page).first, verdict(page), page.get_by_role("button", name="Yes, those were the moves")):
        expect(shown).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Save to the archive")).to_be_hidden()
    expect(open_page(page.url).locator(".verdict.inconclusive")).to_contain_text("If that is what happened")
    looks_right(page)

    confirm(page)
    for shown in (moves(page).first, page.locator(".verdict.invalid"), page.locator(".findings .rule")):
        expect(shown).to_be_in_viewport(ratio=1)
    expect(page.locator("#replay, .chart, #workbook")).to_have_count(0)
    looks_right(page)
    press(page, "Copy the link to this ruling")
    other = open_page(page.locator("#ruling-link").input_value())
    expect(other.locator(".findings")).to_contain_text("is lower than Writer's pair of 9s")
    expect(other.locator(".verdict.invalid")).to_be_visible()


def test_marked_words_become_a_move_or_are_dismissed(open_page):
    page = open_page()
    check(page, CHAT)
    expect(page.locator("#drawn mark")).to_have_text([re.compile("yeeted 8 8"), re.compile("7")])
    expect(page.locator("#marks mark")).to_contain_text(["yeeted 8 8"])
    page.get_by_role("button", name="Dismiss").last.click()
    press(page, "+ A move")
    looks_right(page)
    in_the_dialog(page, "Done")
    drawn(page, "Lan 9 9", "Mai 8 8", "Hùng J J")
    expect(verdict(page)).to_contain_text("If that is what happened, Mai's pair of 8s is lower")
    press(page, "Get a ruling")
    page.reload()
    drawn(page, "Lan 9 9", "Mai 8 8", "Hùng J J")
    expect(page.get_by_label("The record", exact=True)).to_have_value(re.compile("more tea"))
    confirm(page)
    press(page, "Save to the archive")
    expect(page.locator(".findings")).to_contain_text("Mai's pair of 8s")


def test_the_ruling_follows_each_change(open_page):
    page = open_page()
    check(page, "An: 9\nBình: 5\nChi: K")
    expect(verdict(page)).to_have_text("Bình broke the rules.")
    for move, taps, rows, ruling in (
        (1, ["Move it earlier"], ["Bình 5", "An 9", "Chi K"], "legal"),
        (2, ["Remove K", *any_suit(4)], ["Bình 5", "An 9", "Chi 4"], "Chi broke"),
        (2, ["Bình"], ["Bình 5", "An 9", "Bình 4"], "Bình broke"),
        (2, ["Pass"], ["Bình 5", "An 9", "Bình pass"], "legal"),
        (1, ["Lead"], ["Bình 5", "An 9 Lead", "Bình pass"], "An"),
        (0, ["Last cards"], ["Bình 5 Last cards", "An 9 Lead", "Bình pass"], "legal"),
    ):
        moves(page).nth(move).click()
        in_the_dialog(page, *taps, "Done")
        drawn(page, *rows)
        expect(verdict(page)).to_contain_text(ruling)
    moves(page).last.click()
    in_the_dialog(page, "Remove")
    expect(moves(page)).to_have_count(2)
    press(page, "Undo")
    expect(moves(page)).to_have_count(3)


def test_neither_typing_nor_tapping_loses_the_other(open_page):
    page = open_page()
    page.get_by_label("The record", exact=True).fill("An: 9\nBình: 5")
    press(page, "Tap in the cards")
    in_the_dialog(page, *any_suit("K"), "Done")
    expect(page.get_by_label("The record", exact=True)).to_have_value("An: 9\nBình: 5")
    check(page, "An: 9\nBình: 6")
    drawn(page, "An 9", "Bình 6")
    press(page, "Bring back the moves that I tapped in")
    drawn(page, "Player 1 K")


def test_two_names_are_merged(open_page):
    page = open_page()
    check(page, "Josh: 5\nAmy: pass\nJay: 7")
    press(page, "Players")
    page.get_by_label("Jay: Same person as…").select_option(label="Josh")
    looks_right(page)
    in_the_dialog(page, "Done")
    drawn(page, "Josh 5", "Amy pass", "Josh 7")


def test_a_dispute_of_three_plays_is_tapped_in_from_nothing(open_page):
    page = open_page(before="window.taps = 0; addEventListener('pointerdown', () => taps++, true)", **SMALL)
    press(page, "Tap in the cards")
    for cards, then in (("9S 9H", "Next move"), ("JC JD", "Next move"), ("10S 10H", "Done")):
        pick(page, cards)
        in_the_dialog(page, then)
    expect(page.locator(".findings .message")).to_contain_text("Player 3's pair of 10s")
    expect(page.locator(".verdict.invalid")).to_be_in_viewport(ratio=1)
    assert page.evaluate("taps") == 10


def test_the_address_of_beats_opens_the_picture_and_serves_a_keyboard_in_vietnamese(open_page):
    page = open_page("/beats?lang=vi")
    press(page, "2 cơ")
    page.locator("#move-next").press("Enter")
    page.get_by_role("button", name="4 bích", exact=True).focus()
    for key in ["Space", "ArrowDown"] * 4:
        page.keyboard.press(key)
    looks_right(page)
    page.keyboard.press("Escape")
    drawn(page, "1 2", "2 4♠ 4♣ 4♦ 4♥")
    expect(page.locator(".verdict.valid")).to_be_visible()


def test_a_vietnamese_note_is_read_back_in_vietnamese_and_stays_as_it_was_typed(open_page):
    page, note = open_page("/?lang=vi"), "ủa Lan đánh đôi 9, Hùng bỏ xong Mai quăng đôi 8 là sao"
    page.locator("#log").fill(note)
    page.locator("#check .primary").click()
    page.locator(".questions .primary").click()
    expect(page.locator(".verdict.invalid")).to_be_visible()
    expect(page.locator("#reading")).to_contain_text("Hùng: bỏ")
    expect(page.locator("#log")).to_have_value(note)


@pytest.mark.parametrize(
    ("answer", "ruling"),
    [("Nobody went out or passed", "An broke the rules"), ("It is so: Dũng had gone out", "legal")],
)
def test_each_answer_to_a_supposition_says_what_it_asserts(open_page, answer, ruling):
    page = open_page()
    check(page, "Players: An, Bình, Chi, Dũng\nChi: 8 out\nAn: 3")
    expect(page.locator(".questions")).to_contain_text("Is it true that Dũng had gone out")
    looks_right(page)
    page.get_by_role("button", name=answer).click()
    expect(verdict(page)).to_contain_text(ruling)
    expect(verdict(open_page(page.url))).to_contain_text(ruling)


def test_a_device_keeps_the_rules_that_came_by_a_link_until_they_are_changed(open_page):
    page = open_page(with_rules("/our-rules", {"pass": "turn"}))
    page.get_by_role("link", name="Record", exact=True).first.click()
    expect(page.locator("#in-force")).to_contain_text("passing")
    page = page.context.new_page()
    page.goto("/")
    for _again in ("new tab", "reloaded"):
        press(page, "A quick dispute")
        expect(verdict(page)).to_contain_text("Every move here is legal.")
        expect(page.locator("#in-force")).to_be_visible()
        page.reload()
    page.locator(".house-rules > summary").click()
    press(page, "Clear the house rules")
    page.goto("/")
    check(page, COMES_BACK)
    expect(verdict(page)).to_have_text("Bình broke the rules.")


@pytest.mark.parametrize(
    ("answer", "ruled"), [("By this rule: a pass lasts one turn", "legal"), ("With no such house rule", "Bình")]
)
def test_a_rule_in_a_comment_is_asked_about_and_its_answer_is_in_the_link(open_page, answer, ruled):
    page = open_page(**SMALL)
    check(page, f"# we allow re-entry {HOSTILE}\n{COMES_BACK}")
    expect(page.get_by_role("group", name=re.compile("How does your table play"))).to_be_visible()
    page.get_by_role("button", name=answer).click()
    expect(page.locator(".questions")).to_be_hidden()
    for each in (page, open_page(page.url)):
        expect(verdict(each)).to_contain_text(ruled)
        expect(each.locator(".questions")).to_be_hidden()


def test_a_change_in_the_form_does_not_confirm_a_rule_in_a_comment(open_page):
    page = open_page()
    check(page, COMES_BACK)
    expect(page).to_have_url(re.compile("#log="))
    changed = open_page(page.url + '&changes={"target":7}')
    expect(verdict(changed)).to_have_text("Bình broke the rules.")
    check(changed, f"# we allow re-entry\n{COMES_BACK}")
    expect(changed.locator(".questions")).to_be_visible()
