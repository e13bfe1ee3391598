"""One game on several phones."""

import re

import pytest
import requests
from playwright.sync_api import expect

import referee
from tests.scanning import scan_page
from tests.servers import wait_until
from tests.web.browsing import HOSTILE, downloaded, expected, looks_right, play, press, press_again, sit_down, tap

pytestmark = pytest.mark.lengthy
LONG_RUN = "4S 5S 6S 7S 8S 9S 10S JS QS KS AS"
OFFLINE = "ERR_INTERNET_DISCONNECTED"


@pytest.fixture
def key(run):
    return run("keys", "create", "family").stdout.strip()


def signed_in(open_page, key, path):
    page = open_page(f"/sign-in?next={path}")
    page.get_by_label("Key").fill(key)
    press(page, "Sign in")
    return page


def recording(page, players=("An", "Bình")):
    sit_down(page, players, "casual")
    page.locator("#seats button").first.click()
    play(page, "3S")
    expect(page.locator("#status")).to_have_text("It is Bình's turn.")
    return page


def scanned(page, button):
    press(page, button)
    address = scan_page(page)
    looks_right(page)
    press(page, "Done")
    return address


def tables(server, path="", key=None):
    return requests.get(f"{server.url}/v1/tables{path}", headers={"Authorization": f"Bearer {key}"}).json()


def moves_at(server, key=None):
    (table,) = tables(server, key=key)["items"]
    moves = [move for hand in tables(server, f"/{table['id']}/log", key)["hands"] for move in hand.get("moves", ())]
    return [f"{move['player']} {' '.join(move.get('cards', ['pass']))}" for move in moves]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_one_page_records_while_a_second_watches_with_no_key(open_page, key, scheme):
    scorer = recording(signed_in(open_page, key, "/record"), [HOSTILE, "Bình"])
    watcher = open_page(scanned(scorer, "Show to the table"), color_scheme=scheme)
    expect(watcher.locator("#status")).to_have_text("It is Bình's turn.")
    assert watcher.locator("main button, main input").count() == 0
    play(scorer, "9D")
    expect(watcher.locator(".seats .turn")).to_contain_text(HOSTILE)
    expect(watcher.locator(".on-table").get_by_role("img", name="9 of diamonds")).to_be_visible()
    looks_right(watcher)

    watcher.context.set_offline(True)
    expect(watcher.locator("#connection")).to_contain_text("may be out of date")
    play(scorer, "2H")
    press(scorer, "Pass")
    play(scorer, LONG_RUN)
    watcher.context.set_offline(False)
    expect(watcher.locator(".seats .total")).to_have_text(["1", "0"])
    expect(watcher.locator(".on-table .card")).to_have_count(len(LONG_RUN.split()))
    expect(watcher.locator("#connection")).to_be_hidden()
    looks_right(watcher)

    press(scorer, "Save to the archive")
    expect(watcher.locator(".badge")).to_have_text("saved")
    scorer.wait_for_url(re.compile("/matches/"))
    scorer.goto("/record")
    press(scorer, "Next hand")
    expect(watcher.locator("#status")).to_have_text(f"{HOSTILE} leads.")
    press(scorer, "Stop sharing")
    expect(watcher.locator("#connection")).to_contain_text("no longer being shown")
    expect(watcher.locator(".badge")).to_have_text("not live")
    expected(watcher, OFFLINE, "404")


def test_a_sheet_is_watched_as_it_is_corrected_and_joined(open_page):
    scorer = open_page("/sheet")
    sit_down(scorer, ["An", "Bình"], "mien-nam")
    watcher = open_page(scanned(scorer, "Show to the table") + "?lang=vi")
    tap(scorer, 1, "An", "Bình")
    tap(scorer, 2, "An", "Bình")
    expect(watcher.locator(".seats .total")).to_have_text(["4", "−4"])
    tap(scorer, 1, "An", "Bình", "An")
    scorer.get_by_text("Somebody else has come").click()
    scorer.get_by_label("Their name").fill("Chi")
    press(scorer, "Add them")
    tap(scorer, 3, "Chi", "An")
    scorer.get_by_label("What a point is worth").fill("5k")
    press(scorer, "Work it out")
    expect(watcher.locator(".seats .total")).to_have_text(["0", "−2", "2"])
    expect(watcher.locator(".payments")).to_have_text(re.compile("Bình trả Chi 10.000 đ"))


def test_taps_made_offline_wait_through_a_restart_and_are_sent_in_order(open_page, server):
    page = recording(open_page("/record"))
    server.kill()
    play(page, "9D")
    play(page, "2H")
    press(page, "Pass")
    play(page, "5C")
    press(page, "Undo")
    play(page, "4C")
    expect(page.locator("#connection")).to_contain_text("No connection")
    with server:
        expect(page.locator("#connection")).to_be_hidden()
        assert moves_at(server) == ["An 3S", "Bình 9D", "An 2H", "Bình pass", "An 4C"]
        page.close()
    expected(page, "ERR_CONNECTION", "ERR_EMPTY_RESPONSE")


def test_a_move_whose_answer_is_lost_is_made_once(open_page, server):
    page = recording(open_page("/record"))
    page.route(re.compile("/moves"), lambda route: (route.fetch(), route.abort()), times=1)
    play(page, "9D")
    expect(page.locator("#connection")).to_contain_text("No connection")
    page.reload()
    expect(page.locator("#status")).to_have_text("It is An's turn.")
    assert moves_at(server) == ["An 3S", "Bình 9D"]
    expected(page, "ERR_FAILED")


def test_the_scorer_hands_over_to_a_phone_with_no_key(open_page, key, server):
    first = recording(signed_in(open_page, key, "/record"))
    second = open_page(scanned(first, "Hand over"))
    expect(second.locator("#status")).to_have_text("It is Bình's turn.")
    assert "pen" not in second.url
    play(second, "9D")
    expect(first.locator("#status")).to_have_text("It is An's turn.")
    press(second, "Undo")
    press(second, "Pass")
    wait_until(lambda: second.wait_for_timeout(1) or moves_at(server, key) == ["An 3S", "Bình pass"], "the pass")
    press(second, "Save to the archive")
    for page in (second, first):
        expect(page.locator("#saved")).to_contain_text("Saved to the archive.")
    assert tables(server, key=key)["items"] == []
    first.context.set_offline(True)
    expect(first.locator("#connection")).to_contain_text("may be out of date")
    first.context.set_offline(False)
    play(first, "4C")
    expect(first.locator("#saved")).to_contain_text("Changed since it was saved.")
    press(first, "Save to the archive")
    expect(first.get_by_role("dialog")).to_contain_text("was saved before")
    expected(first, OFFLINE)


def test_a_phone_that_is_still_catching_up_learns_that_the_game_was_saved(open_page):
    first = recording(open_page("/record"))
    second = open_page(scanned(first, "Hand over"))
    expect(second.locator("#status")).to_have_text("It is Bình's turn.")
    held = []
    first.route(re.compile("/scoring"), lambda route: held.append(route), times=1)
    play(second, "9D")
    wait_until(lambda: first.wait_for_timeout(1) or held, "the first phone's request")
    press(second, "Save to the archive")
    second.wait_for_url(re.compile("/matches/"))
    held[0].continue_()
    expect(first.locator("#saved")).to_contain_text("Saved to the archive.")


def test_a_sheet_is_handed_over_whole(open_page, server):
    first = open_page("/sheet")
    sit_down(first, ["An", "Bình", "Chi"], "dem-la")
    tap(first, 1, "Chi")
    first.get_by_role("textbox", name="An").fill("4")
    first.get_by_role("checkbox", name="Bình").check()
    tap(first, 2, "An")
    first.get_by_label("Won at the deal").last.check()
    second = open_page(scanned(first, "Hand over"))
    expect(second.locator("tfoot td")).to_have_text(first.locator("tfoot td").all_inner_texts())
    second.get_by_role("textbox", name="An").fill("5")
    expect(first.get_by_role("textbox", name="An")).to_have_value("5")
    expect(first.get_by_role("checkbox", name="Bình")).to_be_checked()


def test_a_withdrawn_handover_says_so_and_a_new_one_loses_nothing(open_page, key):
    first = recording(signed_in(open_page, key, "/record"))
    second = open_page(address := scanned(first, "Hand over"))
    expect(second.locator("#status")).to_have_text("It is Bình's turn.")
    press(first, "Stop sharing")
    expect(first.locator("#withdraw")).to_be_hidden()
    expect(open_page(address).locator("#arriving")).to_contain_text("no longer opens a game")
    play(second, "9D")
    second.reload()
    expect(second.locator("#connection")).to_contain_text("Its code was withdrawn")
    second.goto(scanned(first, "Hand over"))
    expect(first.locator("#status")).to_have_text("It is An's turn.")
    expect(second.locator("#connection")).to_be_hidden()
    expected(first, "401")


def test_a_half_entered_hand_or_a_bad_count_shows_a_watcher_nothing_untrue(open_page):
    scorer = open_page("/sheet")
    sit_down(scorer, ["An", "Bình", "Chi"], "dem-la")
    watcher = open_page(scanned(scorer, "Show to the table"))
    for hand, counts in enumerate([("7", "14"), ("1", "2")], 1):
        tap(scorer, hand, "An")
        for name, count in zip(["Bình", "Chi"], counts, strict=True):
            scorer.locator(f"#hand-{hand - 1}").get_by_role("textbox", name=name).press_sequentially(count)
    expect(watcher.locator(".seats .total")).to_have_text(["3", "−1", "−2"])
    expect(watcher.locator("#scores")).to_contain_text("These totals leave out hand 1")
    expected(scorer, "422")


@pytest.mark.parametrize(("choice", "stands"), [("This device", "Bình 5D"), ("The other device", "Bình 9D")])
def test_two_devices_that_differ_ask_which_is_right(open_page, server, choice, stands):
    first = recording(open_page("/record"))
    second = open_page(scanned(first, "Hand over"))
    expect(second.locator("#status")).to_have_text("It is Bình's turn.")
    first.context.set_offline(True)
    play(first, "5D")
    play(second, "9D")
    expect(second.locator("#status")).to_have_text("It is An's turn.")
    first.context.set_offline(False)
    expect(first.locator("#rival")).to_be_visible()
    looks_right(first)
    press(first, choice)
    expect(first.locator("#rival")).to_be_hidden()
    assert moves_at(server) == ["An 3S", stands]
    for page in (first, second):
        expect(page.locator("#on-table")).to_have_text(re.compile(stands[-2]))
    expected(first, OFFLINE, "409")


def test_a_game_that_was_left_is_taken_up_on_another_device_or_thrown_away(open_page, server):
    recording(open_page("/record"), [HOSTILE, "Bình"]).close()
    page = open_page("/record")
    expect(page.locator("#unfinished")).to_contain_text(HOSTILE)
    looks_right(page)
    press(page, "Go on")
    expect(page.locator("#status")).to_have_text("It is Bình's turn.")
    press(page, "New game")
    expect(page.locator("#fate")).to_contain_text("It stays on the service")
    press(page, "Start")
    press(page, "New game")
    press(page, "Throw away")
    page.get_by_role("dialog").get_by_role("button", name="Throw away").click(delay=350)
    expect(page.locator("#unfinished")).to_be_hidden()
    assert [item["hands"] for item in tables(server)["items"]] == [0]


def test_without_a_key_a_game_is_recorded_and_downloaded_and_joins_a_table_on_signing_in(open_page, key, server):
    page = recording(open_page("/record"))
    press(page, "Pass")
    assert len(referee.check(downloaded(page, "button", "Download transcript"), steps=True).hands[0].steps) == 2
    assert tables(server, key=key)["items"] == []
    press(page, "Show to the table")
    page.get_by_role("link", name="Sign in").click()
    page.get_by_label("Key").fill(key)
    press(page, "Sign in")
    scanned(page, "Show to the table")
    assert moves_at(server, key) == ["An 3S", "Bình pass"]


def test_a_game_whose_table_is_dropped_goes_on_in_another(open_page, server):
    page = recording(open_page("/record"))
    requests.delete(f"{server.url}/v1/tables/{tables(server)['items'][0]['id']}")
    press_again(page, "Pass")
    expect(page.locator("#status")).to_have_text("An leads.")
    assert moves_at(server) == ["An 3S", "Bình pass"]
    expected(page, "404")


def test_a_game_that_is_handed_over_empty_outlasts_the_next_and_its_phone_keeps_it_in_a_list(open_page, key, server):
    first = signed_in(open_page, key, "/record")
    assert first.locator(".masthead").bounding_box()["height"] < 90
    sit_down(first, ["An", "Bình"], "casual")
    second = open_page(scanned(first, "Hand over"))
    press(first, "New game")
    press(first, "Start")
    second.locator("#seats button").first.click()
    play(second, "3S")
    wait_until(
        lambda: second.wait_for_timeout(1) or {*(each["moves"] for each in tables(server, key=key)["items"])} == {0, 1},
        "the move",
    )
    press(second, "New game")
    expect(second.locator("#fate")).to_contain_text("stays on this device")
    press(second, "Start")
    press(second, "New game")
    press(second, "Go on")
    expect(second.locator("#status")).to_have_text("It is Bình's turn.")


def test_a_handover_carries_an_unanswered_warning_and_who_plays_next(open_page):
    first = recording(open_page("/record"))
    play(first, "4D 5D")
    press(first, "Keep it")
    play(first, "6D 8D")
    expect(first.locator("#faults")).to_contain_text("An's 6")
    second = open_page(scanned(first, "Hand over"))
    expect(second.locator("#faults p")).to_have_text(first.locator("#faults p").inner_text())
    expect(second.locator("#faults small")).to_have_count(0)

    first.goto("/sheet")
    sit_down(first, ["An", "Bình", "Chi"])
    press(first, "Who is dealt in?")
    first.get_by_role("dialog").get_by_label("Bình").uncheck()
    first.get_by_role("dialog").get_by_role("button", name="Done").click()
    second.goto(scanned(first, "Hand over"))
    expect(second.locator("#places-0 td")).to_have_text(["", "sat out", ""])
    tap(first, 1, "An", "Chi")
    first.locator("#deal-1").click()
    for name in ("An", "Bình"):
        first.get_by_role("dialog").get_by_label(name).click()
    first.get_by_role("dialog").get_by_role("button", name="Done").click()
    third = open_page(scanned(first, "Link or QR code"))
    expect(third.locator("#places-1 td")).to_have_text(["sat out", "", ""])


def test_saving_as_another_match_cuts_no_watcher_off(open_page):
    scorer = open_page("/sheet")
    sit_down(scorer, ["An", "Bình"])
    watcher = open_page(scanned(scorer, "Show to the table"))
    for hand in (1, 2):
        tap(scorer, hand, "An", "Bình")
        press(scorer, "Save to the archive")
        if hand == 2:
            press(scorer, "Save as another match")
        scorer.wait_for_url(re.compile("/matches/"))
        scorer.goto("/sheet")
    tap(scorer, 3, "An", "Bình")
    expect(watcher.locator(".seats .total")).to_have_text(["3", "0"])
    expect(watcher.locator(".badge")).to_have_text("live")
