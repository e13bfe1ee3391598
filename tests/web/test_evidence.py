"""The receipt, and the page of the shuffle's audit."""

import json

import requests
from playwright.sync_api import expect

from tests.shuffle.test_stored_deals import dealt_log
from tests.simulator import shuffles
from tests.support import one_hand
from tests.web.browsing import HOSTILE, downloaded, looks_right
from tests.web.test_archive import stored


def test_a_player_takes_a_receipt_from_a_shared_address(open_page, server, run, tmp_path):
    match = stored(server, one_hand(1))
    address = requests.post(f"{server.url}/v1/matches/{match}/share").json()["url"]
    own = downloaded(open_page(f"/matches/{match}"), "link", "Download the receipt")
    run("keys", "create", "club")
    page = open_page(address)
    looks_right(page)
    (receipt := tmp_path / "receipt.json").write_bytes(downloaded(page, "link", "Download the receipt"))
    (keys := tmp_path / "keys.json").write_bytes(downloaded(page, "link", "Download the keys"))
    assert (receipt.read_bytes(), run("verify", receipt, "--keys", keys).returncode) == (own, 0)


def test_the_deals_page(open_page, server):
    page = open_page("/archive")
    page.get_by_role("link", name="Deals").click()
    expect(page.locator("#summary")).to_contain_text("Too few deals to tell")
    stored(server, json.loads(json.dumps(dealt_log(1, 300, 3, event="Club")).replace('"Chi"', json.dumps(HOSTILE))))
    stored(server, dealt_log(2, 800, shuffle=shuffles.swap_with_any, event="Online"))
    page.reload()
    expect(page.locator("#summary")).to_contain_text("to 4 players, some cards favour some seats")
    expect(page.get_by_role("img", name="Seat 1")).to_have_count(2)
    assert page.locator(".odd .seat-maps .shade-3").count() > 0
    looks_right(page)
    page.get_by_label("Event").fill("Club")
    page.get_by_role("button", name="Search").click()
    expect(page.locator("#summary")).to_contain_text("Nothing stands out in these 300 deals")
    expect(page.get_by_role("heading", name=HOSTILE)).to_be_visible()
    expect(page.locator(".odd")).to_have_count(0)


DROP = """text => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "receipt.json"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def test_a_receipt_is_dropped_on_the_shared_page_or_on_check(open_page, server):
    match = f"{server.url}/v1/matches/{requests.post(f'{server.url}/v1/matches', json=one_hand(1)).json()['id']}"
    receipt, shared = requests.get(f"{match}/receipt").text, requests.post(f"{match}/share").json()["url"]
    for page in (open_page(shared), open_page("/")):
        page.evaluate(DROP, receipt)
        expect(page.locator(".verdict:has(.receipt)")).to_contain_text("still holds the match as it was signed")
        looks_right(page)
        page.evaluate(DROP, receipt.replace(".eyJ", ".eyK"))
        expect(page.locator(".verdict.invalid")).to_contain_text("The signature does not hold")
