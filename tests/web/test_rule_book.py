"""Questions, “Who pays?” and “Our rules”, in a real browser."""

from playwright.sync_api import expect

from tests.web.browsing import check, looks_right


def button(page, name):
    return page.get_by_role("button", name=name)


def test_an_open_question_gets_the_rule_and_no_tick_or_cross(open_page):
    page = open_page("/")
    check(page, "Khoa passed but he had a pair. Is that cheating?")
    expect(page.locator(".topic").first).to_contain_text("You may pass even when you could beat the play")
    expect(page.locator(".verdict")).to_have_count(0)
    looks_right(page)


def test_a_chain_of_chops_is_tapped_in_and_paid_in_money(open_page):
    page = open_page("/")
    page.get_by_role("link", name="Who pays?").click()
    expect(page.locator("#payments")).to_contain_text("These rules charge nothing")
    button(page, "The last player chopped pays for the whole chain").click()
    page.get_by_label("What a point is worth").fill("10k")
    expect(page.locator("#payments .payments")).to_have_text("An pays Bình 20,000 đ for the chop")
    page.get_by_label("Play 3").select_option("pair_run_4")
    expect(page.locator("#payments .payments")).to_have_text("Bình pays Chi 60,000 đ for the chop")
    page.get_by_label("Play 3").select_option("pair_run_3")
    expect(page.locator("#payments .notice")).to_be_visible()
    looks_right(page)


def test_one_player_pays_for_all_who_are_frozen(open_page):
    page = open_page("/who-pays?ruleset=mien-nam")
    page.get_by_label("One pays for all (đền)").first.check()
    for name in ("Chi", "Dũng"):
        page.locator("summary", has_text=name).click()
    for box in page.get_by_label("played no card").all():
        box.check()
    page.locator("#payments .ways button").first.click()
    expect(page.locator("#payments .payments li")).to_contain_text(["Bình pays Chi 4", "Bình pays Dũng 4"])
    expect(page.locator("#payments .ledger")).to_contain_text("Chi pays An 4")
    looks_right(page)


def test_a_sheet_is_offered_a_stake_and_then_a_way_to_settle(open_page):
    page = open_page("/")
    check(page, "An,Bình,Chi\n2,1,0\n2,1,0\n0,2,1")
    expect(page.locator("#settling")).to_contain_text("Give the stake")
    page.locator("#stake").fill("5k")
    page.locator("#stake").press("Enter")
    button(page, "Every two players settle the difference").click()
    expect(page.locator("#settling .payments li")).to_have_text(["Chi pays An 15,000 đ", "Chi pays Bình 15,000 đ"])


def test_our_rules_follow_their_own_form(open_page):
    page = open_page("/our-rules")
    expect(page.locator("#frozen")).to_contain_text("Nobody is frozen")
    page.locator("#preset").select_option("dem-la")
    expect(page.locator("#frozen")).to_contain_text("pays the winner 26")
    assert page.locator("#address").input_value().endswith("/our-rules?ruleset=dem-la")
