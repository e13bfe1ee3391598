"""Record and Score sheet under clumsy taps, a server that comes and goes, and old phones."""

import re

import pytest
import requests
from playwright.sync_api import expect

from tests.web.browsing import (
    double_tap,
    expected,
    looks_right,
    pick,
    play,
    press,
    press_again,
    sit_down,
    tap,
    with_rules,
)
from tests.web.test_live import OFFLINE, recording

pytestmark = pytest.mark.lengthy
FOUR = ["An", "Bình", "Chi", "Dũng"]
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("blocked", "SecurityError"); } });"""


def history(page):
    return page.locator("#history li")


def has_moves(page, *moves):
    """A page asks for each suit as text, not as an emoji."""
    expect(history(page)).to_have_text([re.sub("[♠♣♦♥]", "\\g<0>\ufe0e", move) for move in moves])


def at_a_sheet(open_page, preset, players=FOUR):
    page = open_page("/sheet")
    sit_down(page, players, preset)
    return page, page.locator("tfoot td")


def an_goes_out(page):
    """At đếm lá, which needs Bình's cards for its score."""
    play(page, "3S 4S 5S 6S 7S 8S 9S 10S JS QS")
    press(page, "Pass")
    play(page, "4H")
    play(page, "5H")
    play(page, "KS")
    press(page, "Pass")
    play(page, "AS")


def test_take_it_back_takes_the_move_that_was_warned_of_and_can_be_redone(open_page):
    page = recording(open_page("/record"))
    height = page.locator("#picker").evaluate("picker => picker.offsetTop")
    play(page, "4D 5D")
    play(page, "9H 9D")
    expect(page.locator("#faults")).to_contain_text("no combination")
    assert page.locator("#picker").evaluate("picker => picker.offsetTop") == height
    has_moves(page, "An: 3♠", "Bình: 4♦ 5♦", "An: 9♦ 9♥")
    expect(page.locator("#faults")).to_be_enabled()
    page.locator("#faults .notice", has_text="no combination").get_by_role("button", name="Take it back").click()
    has_moves(page, "An: 3♠", "An: 9♦ 9♥")
    press(page, "Undo")
    press(page, "Redo")
    press(page, "Redo")
    has_moves(page, "An: 3♠", "Bình: 4♦ 5♦", "An: 9♦ 9♥")


def test_offline_nothing_old_looks_current_and_a_hand_is_scored_afterwards(open_page):
    page = open_page(with_rules("/record", {"extends": "dem-la", "instant_wins": []}))
    sit_down(page, ["An", "Bình"])
    page.locator("#seats button").first.click()
    expect(page.locator("#status")).to_have_text("An leads.")
    page.context.set_offline(True)
    an_goes_out(page)
    expect(page.locator("#seats button").first).to_have_text("An… pts")
    expect(page.get_by_role("button", name="Next hand", exact=True)).to_be_hidden()
    page.get_by_text("Something else happened").click()
    press(page, "Go on to the next hand")
    expect(page.get_by_role("dialog")).to_contain_text("only if this hand is over")
    page.get_by_role("dialog").get_by_role("button", name="Next hand").click()
    play(page, "6D")
    page.context.set_offline(False)
    expect(page.locator("#connection")).to_be_hidden()
    expect(page.locator("#unscored")).to_contain_text("Hand 1 is not in the points yet")
    looks_right(page)

    press(page, "Enter the cards left")
    page.locator("#seats button").last.click()
    expect(page.locator("#seats button").last).to_contain_text("12 to enter")
    pick(page, "2H")
    expect(page.locator("#status")).to_have_text("Pick all the cards that Bình still holds: 1 of 12.")
    expect(page.locator("#play:disabled, #undo:disabled")).to_have_count(2)
    pick(page, "3H 3D 5D 6H 7H 8H 8D 10H JH QH KH")
    press(page, "Left in hand")
    expect(page.locator("#seats button").first).to_contain_text("14 pts")
    expect(page.locator("#hand-number")).to_have_text("Hand 2")
    expected(page, OFFLINE)


def test_taps_that_run_past_the_end_of_a_hand_are_asked_about(open_page):
    page = recording(open_page("/record"))
    page.context.set_offline(True)
    press(page, "Pass")
    play(page, "3H 4H 5H 6H 7H 8H 9H 10H JH QH KH AH")
    play(page, "7C")
    page.context.set_offline(False)
    expect(page.locator("#faults")).to_contain_text("came after the hand was over")
    press(page, "Next hand")
    has_moves(page, "An: 7♣")
    expect(page.locator("#seats button").first).to_contain_text("1 pts")
    expected(page, OFFLINE)


def test_a_hanging_server_is_told_of(open_page):
    page, held = recording(open_page("/record")), []
    page.route(re.compile("/moves"), lambda route: held.append(route), times=1)
    play(page, "9D")
    expect(page.locator("#connection")).to_contain_text("Waiting for the referee")
    held[0].continue_()
    expect(page.locator("#connection")).to_be_hidden()


def test_a_double_tap_passes_once_and_a_new_game_starts_clean_with_the_same_table(open_page):
    page = open_page("/record")
    page.get_by_label("Event or season").fill("Tết")
    recording(page, ["An", "Bình", "Nguyễn Thị Ngọc", "Nguyễn Thị Mai"])
    double_tap(page, page.locator("#pass"))
    expect(page.locator("#status")).to_have_text("It is Nguyễn Thị Ngọc's turn.")
    expect(history(page)).to_have_count(2)
    assert page.locator("#seats b").evaluate_all("all => all.every(name => name.scrollWidth <= name.clientWidth)")
    page.locator("#seats button").last.click()
    pick(page, "KH")
    press(page, "New game")
    press(page, "Back to that game")
    expect(history(page)).to_have_count(2)
    press(page, "New game")
    expect(page.get_by_label("Rules", exact=True)).to_have_value("casual")
    expect(page.get_by_label("Event or season")).to_have_value("Tết")
    press(page, "Start")
    expect(page.locator("#status")).to_have_text("Tap the player who leads.")
    expect(page.locator("#seats button")).to_have_count(4)
    expect(page.locator("#game [aria-pressed=true]")).to_have_count(0)


def test_a_finished_hand_shows_its_score_and_a_double_tap_on_its_last_play_starts_no_other(open_page):
    page = recording(open_page("/record"))
    press(page, "Pass")
    pick(page, "3H 4H 5H 6H 7H 8H 9H 10H JH QH KH AH")
    double_tap(page, page.locator("#play"))
    expect(page.locator("#owed")).to_contain_text("An: +1 for first place")
    expect(page.locator("#hand-number")).to_have_text("Hand 1")


def test_correcting_the_newest_winner_keeps_what_else_was_noted(open_page):
    page, totals = at_a_sheet(open_page, "dem-la", FOUR[:3])
    tap(page, 1, "An")
    page.get_by_role("textbox", name="Chi").fill("5")
    page.get_by_text("Chops, leftovers and sums").click()
    press(page, "Add a chop")
    expect(page.locator("#ask-player")).to_have_value("")
    page.locator("#ask-player").select_option("Chi")
    pick(page, "2H")
    press(page, "Done")
    expect(page.locator("#ask-player option:not([hidden])")).to_have_text(["An", "Bình"])
    page.locator("#ask-player").select_option("An")
    pick(page, "9S 9C 9D 9H")
    press(page, "Done")
    tap(page, 1, "An", "Bình")
    page.get_by_role("textbox", name="An").fill("1")
    expect(totals).to_have_text(["1", "6", "−7"])


def test_a_hand_that_lacks_something_says_what_and_counts_for_nothing(open_page):
    page, totals = at_a_sheet(open_page, "dem-la", FOUR[:3])
    tap(page, 1, "An")
    page.get_by_role("textbox", name="Bình").fill("5")
    expect(page.locator(".unscored")).to_have_text("Not scored yet: count the cards left for Chi.")
    expect(page.locator("tfoot tr > *")).to_have_text(["So far", "0", "0", "0"])
    press(page, "Save to the archive")
    expect(page.get_by_role("dialog")).to_contain_text("not scored")
    looks_right(page)
    press(page, "Cancel")

    page, totals = at_a_sheet(open_page, "standard")
    tap(page, 1, "An", "Bình", "Chi")
    tap(page, 2, "An", "Bình")
    expect(page.locator(".unscored").last).to_have_text("Not scored yet: tap who came third.")
    expect(totals).to_have_text(["3", "2", "1", "0"])
    press(page, "Save to the archive")
    press(page, "Save anyway")
    expect(page.locator("#scores tfoot th")).to_have_text("So far")
    expect(page.locator("#scores")).to_contain_text("These totals leave out hand 2")
    expect(page.locator("#scores tfoot td")).to_have_text(["3", "2", "1", "0"])


def test_a_double_tap_removes_one_hand_and_it_can_be_put_back(open_page):
    page, totals = at_a_sheet(open_page, "standard", FOUR[:2])
    for hand, places in enumerate([FOUR[:2], FOUR[1::-1], FOUR[:2]], 1):
        tap(page, hand, *places)
    expect(totals).to_have_text(["2", "1"])
    for summary in page.locator("#sheet summary").all():
        summary.click()
    page.locator("#fact-0-remove").scroll_into_view_if_needed()
    double_tap(page, page.locator("#fact-0-remove"))
    expect(totals).to_have_text(["1", "1"])
    looks_right(page)
    press_again(page, "Put it back")
    expect(totals).to_have_text(["2", "1"])


def test_a_saved_sheet_says_so_and_replaces_its_match_only_when_asked(open_page, server):
    page, _totals = at_a_sheet(open_page, "standard", FOUR[:2])

    def save_changed(hand, how, void):
        page.goto("/sheet")
        expect(page.locator("#saved")).to_contain_text("Saved to the archive.")
        tap(page, hand, *FOUR[:2])
        expect(page.locator("#saved")).to_contain_text("Changed since it was saved.")
        press(page, "Save to the archive")
        press(page, how)
        page.wait_for_url(re.compile("/matches/"))
        assert [match["void"] for match in requests.get(f"{server.url}/v1/matches").json()["items"]] == void

    tap(page, 1, *FOUR[:2])
    press(page, "Save to the archive")
    page.wait_for_url(re.compile("/matches/"))
    save_changed(2, "Save as another match", [False, False])
    save_changed(3, "Replace the saved match", [False, True, False])
    assert requests.get(f"{server.url}/v1/tables").json()["items"] == []


def test_a_long_sheet_keeps_its_names_in_sight_and_offline_shows_no_old_score_by_a_new_place(open_page):
    page, totals = at_a_sheet(open_page, "mien-nam")
    for hand in range(1, 9):
        tap(page, hand, *FOUR[:3])
    expect(totals).to_have_text(["16", "8", "−8", "−16"])
    expect(page.get_by_role("columnheader", name="Dũng")).to_be_in_viewport()
    expect(page.get_by_role("group", name="Frozen").last).to_be_visible()
    expect(page.get_by_label("Won at the deal").last).to_be_visible()
    page.context.set_offline(True)
    tap(page, 8, "An", "Dũng")
    expect(page.locator("#places-7 td")).to_have_text(["", "", "", "first"])
    expect(totals).to_have_text(["…"] * 4)
    expect(page.locator("#connection")).to_be_in_viewport()
    expected(page, OFFLINE)


def test_a_count_that_is_too_high_stays_with_its_reason_in_a_box_that_is_never_rebuilt(open_page):
    page, totals = at_a_sheet(open_page, "dem-la", FOUR[:2])
    tap(page, 1, "An")
    box = page.get_by_role("textbox", name="Bình")
    box.evaluate("box => box.addEventListener('blur', () => (window.blurred = true)) || (window.first = box)")
    box.press_sequentially("14", delay=200)
    expect(page.locator("#sheet .notice.bad")).to_have_text("Bình cannot have “14” cards left.")
    expect(totals).to_have_text(["0", "0"])
    expect(box).to_have_value("14")
    box.press("Backspace")
    expect(totals).to_have_text(["1", "−1"])
    assert box.evaluate("box => box === window.first && !window.blurred")
    expected(page, "422")


def test_with_storage_blocked_a_game_is_recorded_and_found_again(open_page):
    page = recording(open_page("/record", before=NO_STORAGE))
    page.reload()
    press(page, "Go on")
    has_moves(page, "An: 3♠")


def test_after_a_change_of_language_warnings_are_in_the_new_one(open_page):
    page = recording(open_page("/record"))
    play(page, "4D 5D")
    expect(page.locator("#faults")).to_contain_text("no combination")
    page.get_by_role("link", name="Tiếng Việt").click()
    expect(page.locator("#faults")).to_contain_text("không thành bộ")


def test_a_change_of_language_keeps_the_names_and_rules_that_were_entered(open_page):
    page = open_page("/sheet")
    page.get_by_label("Player 1", exact=True).fill("An")
    page.get_by_label("Rules", exact=True).select_option("dem-la")
    page.get_by_role("link", name="Tiếng Việt").click()
    expect(page.locator("[name=player]").first).to_have_value("An")
    expect(page.locator("#preset")).to_have_value("dem-la")


def test_a_fault_stands_by_its_hand(open_page):
    page, _totals = at_a_sheet(open_page, "mien-nam", FOUR[:3])
    tap(page, 1, *FOUR[:2])
    page.get_by_role("checkbox", name="Bình").check()
    expect(page.locator("#hand-0 .notice.bad")).to_contain_text("Bình is listed as frozen")


def seat(page, name):
    page.locator("#seats button", has_text=name).click()


def answer(page, name):
    """The next warning may have the same button in the same place."""
    expect(page.locator("#faults")).to_be_enabled()
    page.locator("#faults").get_by_role("button", name=name).click(delay=350)


def test_a_seat_that_is_tapped_offline_after_the_end_of_a_hand_accuses_nobody(open_page):
    page = recording(open_page("/record"))
    page.context.set_offline(True)
    press(page, "Pass")
    play(page, "3H 4H 5H 6H 7H 8H 9H 10H JH QH KH AH")
    seat(page, "An")
    play(page, "7C")
    play(page, "9C")
    page.context.set_offline(False)
    expect(page.locator("#faults")).to_contain_text("came after the hand was over")
    answer(page, "Next hand")
    has_moves(page, "An: 7♣", "Bình: 9♣")
    expect(page.locator("#status")).to_have_text("It is An's turn.")
    expect(page.locator("#faults")).to_be_empty()
    expected(page, OFFLINE)


def test_a_game_whose_taps_are_all_waiting_is_not_thrown_away_as_empty(open_page):
    page = open_page("/record")
    sit_down(page, ["An", "Bình"])
    page.context.set_offline(True)
    seat(page, "An")
    play(page, "3S")
    press(page, "Undo")
    seat(page, "An")
    play(page, "4S")
    press(page, "New game")
    expect(page.locator("#fate")).to_contain_text("stays on this device")
    expected(page, OFFLINE)


def test_leftovers_that_are_tapped_in_offline_are_never_taken_for_plays(open_page):
    page = open_page(with_rules("/record", {"extends": "dem-la", "instant_wins": []}))
    sit_down(page, ["An", "Bình"])
    seat(page, "An")
    page.context.set_offline(True)
    an_goes_out(page)
    seat(page, "Bình")
    play(page, "2H 3H 3D 5D 6H 7H 8H 8D 10H JH QH KH")
    page.context.set_offline(False)
    answer(page, "Left with Bình")
    expect(page.locator("#seats button").first).to_contain_text("14 pts")
    expect(page.locator("#faults")).to_be_empty()
    expected(page, OFFLINE)


def test_a_stake_that_is_typed_offline_waits_like_any_tap(open_page):
    page, totals = at_a_sheet(open_page, "dem-la", FOUR[:2])
    tap(page, 1, "An")
    page.get_by_role("textbox", name="Bình").fill("13")
    page.get_by_label("What a point is worth").fill("1k")
    press(page, "Work it out")
    expect(page.locator("#payments")).to_have_text("Bình pays An 26,000 đ")
    page.context.set_offline(True)
    page.get_by_label("What a point is worth").fill("2k")
    press_again(page, "Work it out")
    expect(page.locator("#connection")).to_contain_text("No connection")
    expect(page.locator("#payments")).to_be_hidden()
    page.context.set_offline(False)
    expect(page.locator("#payments")).to_have_text("Bình pays An 52,000 đ")
    page.get_by_role("textbox", name="Bình").fill("3")
    page.get_by_role("checkbox", name="Bình").check()
    expect(page.locator("#hand-0 .notice.bad")).to_contain_text("must have had every card left")
    expect(totals).to_have_text(["0", "0"])
    expected(page, OFFLINE)


def test_one_of_three_is_given_the_eighteenth_card(open_page):
    page = open_page(with_rules("/record", {"extends": "casual", "deal_size": {"3": 17}}))
    sit_down(page, FOUR[:3])
    seat(page, "Bình")
    press(page, "This player was dealt the extra card")
    expect(page.locator("#seats button")).to_contain_text(["17 in hand", "18 in hand", "17 in hand"])


def test_on_a_small_phone_every_card_seat_and_button_is_in_sight_through_two_warnings(open_page):
    page = recording(open_page("/record", viewport={"width": 360, "height": 640}), FOUR)
    play(page, "4D 5D")
    play(page, "6D 8D")
    expect(page.locator("#faults")).to_contain_text("+1 more")
    covered = """buttons => buttons.filter((button) => {
      const { x, width, top, bottom } = button.getBoundingClientRect();
      return width && ![top + 2, bottom - 2].every((y) => button.contains(document.elementFromPoint(x + width / 2, y)));
    }).map((button) => button.textContent)"""
    for _warning in range(2):
        assert page.locator(":is(#seats, #faults, #picker, .moves) button").evaluate_all(covered) == []
        answer(page, "Keep it")
    expect(page.locator("#faults")).to_be_empty()


def test_the_places_of_an_old_hand_can_be_put_back(open_page):
    page, totals = at_a_sheet(open_page, "standard", FOUR[:3])
    tap(page, 1, "An", "Bình")
    tap(page, 2, "Chi", "Bình")
    tap(page, 1, "An")
    expect(totals).to_have_text(["0", "1", "2"])
    press(page, "Put it back")
    expect(totals).to_have_text(["2", "2", "2"])


def test_a_slip_that_also_shows_an_instant_win_is_what_is_taken_back(open_page):
    page = open_page(with_rules("/record", "dem-la"))
    sit_down(page, FOUR[:2])
    seat(page, "An")
    for cards in ("3S 4S 5C 6D 7H", "4C 5D 6H 7S 8S", "3C 4D 5H 6S 7C"):
        play(page, cards)
    expect(page.locator("#faults")).to_contain_text("+1 more")
    answer(page, "Take it back")
    expect(history(page)).to_contain_text(["An: 3", "Bình: 4"])
    expect(page.locator("#faults")).to_be_empty()
