"""Ranks, money, who owes whom, and repayments."""

import pytest

from tests.archive.test_audit import audit
from tests.archive.test_club import WHY, counted, merge, sheet, table
from tests.archive.test_store import URL, found


def scored(stake=None, best="highest", event=None, **scores):
    rules = {"scoring": "as_written", "target": None, "best_total": best}
    amount, _space, unit = (stake or "").partition(" ")
    log = {"ruleset": rules, "players": list(scores), "hands": [{"scores": scores}], "event": event}
    return log | ({"stake": {"amount": amount, "unit": unit or None}} if stake else {})


def ranked(client, order="wins"):
    return [(row["rank"], row["player"]) for row in client.get(f"/v1/standings?order={order}").json["items"]]


def owed(client, **filters):
    items = client.get("/v1/balances", query_string=filters).json["items"]
    return [(each["from"], each["to"], each["amount"], each["unit"]) for each in items]


def repay(client, payer, payee, amount, unit="đ"):
    return client.post("/v1/repayments", json={"from": payer, "to": payee, "amount": amount, "unit": unit})


def test_where_the_lowest_total_wins_points_count_against(archive):
    counted(archive, scored(best="lowest", An=2, Bình=12, Chi=18, Dũng=36))
    assert table(archive) == [("An", 1, -2), ("Bình", 1, -12), ("Chi", 1, -18), ("Dũng", 1, -36)]


def test_money_follows_each_matchs_stake_and_the_order_can_be_chosen(archive):
    counted(archive, scored("1000 đ", An=20, Bình=-10, Chi=-10))
    counted(archive, scored("10000 đ", An=-5, Bình=5))
    counted(archive, scored("0.25 $", "lowest", Chi=3, Dũng=-3))
    assert ranked(archive, "points") == [(1, "An"), (2, "Dũng"), (3, "Bình"), (4, "Chi")]
    assert ranked(archive, "money") == [(1, "Bình"), (2, "Dũng"), (3, "Chi"), (4, "An")]
    assert archive.get("/v1/standings?order=money").json["items"][2]["money"] == {"đ": "-10000", "$": "-0.75"}
    assert owed(archive) == [("An", "Bình", "30000", "đ"), ("Chi", "Bình", "10000", "đ"), ("Chi", "Dũng", "0.75", "$")]
    rows = archive.get("/v1/standings?format=csv").text.splitlines()
    assert (rows[0].endswith('rank,"money đ","money $"'), rows[1]) == (True, '"An",2,1,15,"",1,-30000,0')


def test_a_tie_shares_its_rank(archive):
    counted(archive, scored(An=3, Bình=1, Chi=1, Dũng=0))
    assert ranked(archive) == [(1, "An"), (2, "Bình"), (2, "Chi"), (4, "Dũng")]


def test_a_repayment_is_an_entry_that_can_be_voided_restored_and_erased(
    archive, database_url, run, tmp_path, make_client
):
    counted(archive, scored("1000 đ", An=20, Bình=-20))
    first, second = (repay(archive, "Bình", "An", amount).json["id"] for amount in ("15000", "8000"))
    assert owed(archive) == [("An", "Bình", "3000", "đ")]
    assert [archive.post(f"/v1/repayments/{second}/void").status_code for _again in range(2)] == [200, 200]
    assert [each["id"] for each in archive.get("/v1/repayments").json["items"]] == [first]
    assert (owed(archive), audit(archive)) == ([("Bình", "An", "5000", "đ")], [])
    assert archive.post(f"{URL}/{first}/void", json=WHY).status_code == 404

    run("export", "-o", tmp_path / "export", url=database_url)
    run("restore", tmp_path / "export", url=(other := f"sqlite:///{tmp_path}/other.db"))
    assert owed(make_client(other)) == owed(archive)
    assert (
        run("erase", "--player", "Bình", "--reason", "asked", "--yes", url=database_url).stderr.count("repayment") == 2
    )
    assert (owed(archive), audit(archive), "nh" in run("export", url=database_url).stdout) == ([], [], False)


@pytest.mark.parametrize(
    ("change", "at"),
    [({"from": "Zed"}, "/from"), ({"to": "Bình"}, "/to"), ({"amount": "-5"}, "/amount"), ({"unit": "d"}, "/unit")],
)
def test_a_repayment_that_could_settle_nothing_is_refused(client, change, at):
    counted(client, scored("1000 đ", An=20, Bình=-20))
    refused = client.post("/v1/repayments", json={"from": "Bình", "to": "An", "amount": "5", "unit": "đ"} | change)
    assert (refused.status_code, refused.json["errors"][0]["pointer"]) == (422, at)


def test_a_repayment_settles_the_oldest_debt_first(archive):
    counted(archive, scored("1000 đ", event="Spring", An=20, Bình=-20))
    counted(archive, scored("1000 đ", event="Summer", An=7, Bình=-7))
    repay(archive, "Bình", "An", "22000")
    assert (owed(archive, event="Spring"), owed(archive, event="Summer")) == ([], owed(archive))
    assert owed(archive) == [("Bình", "An", "5000", "đ")]


def test_a_part_repayment_leaves_the_other_payments_as_they_were(client):
    counted(client, scored("1000 đ", An=20, Binh=25, Dũng=-35, Zed=-10))
    counted(client, scored("1000 đ", Chi=25, Zed=-25))
    before = owed(client)
    payer, payee, amount, unit = largest = max(before, key=lambda each: int(each[2]))
    repay(client, payer, payee, "10000")
    assert set(owed(client)) == {*before, (payer, payee, str(int(amount) - 10000), unit)} - {largest}


def test_a_whole_club_settles_up(client):
    for number in range(20):
        counted(client, scored("5", **{f"P{number}": number + 1, f"P{number + 1}": -number - 1}))
    assert (len(owed(client)), {each[:1] + each[2:] for each in owed(client)}) == (20, {("P20", "5", None)})


def test_two_merged_spellings_in_one_match_count_once(archive):
    for names in (("Bình", "An"), ("Binh", "An")):
        counted(archive, sheet(*names))
    merge(archive, "Binh", "Bình")
    counted(archive, sheet("Bình", "Binh", "An"))
    assert [row[:2] for row in table(archive)] == [("Bình", 3), ("An", 3)]


def test_a_row_of_the_standings_leads_to_just_its_own_matches(archive):
    for title, name, event in (("a", "Lan", "Tết"), ("b", "Lân", "Tết"), ("c", "Lan", "Hè")):
        counted(archive, sheet(name, "An", title=title, event=event))
    assert "/archive?event=T%E1%BA%BFt&amp;player=Lan&amp;exact=true" in archive.get("/standings?event=Tết").text
    assert found(archive, event="Tết", player="Lan", exact=True) == ["a"]
    assert "No match that counts was found" in archive.get("/standings?event=Thu").text
