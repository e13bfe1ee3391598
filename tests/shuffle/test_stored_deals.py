import json
from itertools import islice
from random import Random

from sqlalchemy import update

from referee.archive.storage.schema import bodies
from tests.simulator import shuffles
from tests.simulator.match import Match
from tests.support import one_hand, sample


def dealt_log(seed, hands, players=4, **options):
    more = {key: options.pop(key) for key in ("event", "title") if key in options}
    return shuffles.dealt_log(islice(shuffles.dealings(Random(seed), players, **options), hands), **more)


def store(client, *logs):
    return [client.post("/v1/matches", json=log).json["id"] for log in logs]


def found(client, code=None, **filters):
    whole = client.get("/v1/deals", query_string=filters).json
    return whole if code is None else next(test for test in whole["tests"] if test["code"] == code)


def test_it_says_when_deals_are_too_few(client):
    assert [found(client)[key] for key in ("deals", "suspicious", "too_few", "tests")] == [0, False, True, []]
    store(client, one_hand(1))
    whole = found(client)
    assert {(test["p"], test["message"][:13]) for test in whole["tests"]} == {(1, "Too few deals")}
    assert whole["message"].startswith("Too few deals to tell")


def test_it_follows_the_filters_and_leaves_void_matches_out(archive):
    rigged = dealt_log(2, 700, shuffle=shuffles.swap_with_any, event="Online")
    _fair, faulty = store(archive, dealt_log(1, 400, event="Club"), rigged)
    assert [found(archive, event="club")[key] for key in ("deals", "suspicious", "too_few")] == [400, False, False]
    assert found(archive, "seats", event="Online")["p"] < 0.01
    archive.post(f"/v1/matches/{faulty}/void", json={"reason": "a faulty shuffle"})
    assert [found(archive)[key] for key in ("deals", "suspicious")] == [400, False]


def test_only_whole_deals_count(client):
    log = dealt_log(1, 6)
    without_a_player, without_a_suit, short, twice, none, _whole = (hand["deal"] for hand in log["hands"])
    del without_a_player["An"]
    without_a_suit["An"][0] = without_a_suit["An"][0][:-1]
    short["An"].pop()
    twice["An"][0] = twice["Chi"][0]
    none.clear()
    store(client, log)
    assert [found(client)[key] for key in ("deals", "remarks")] == [
        1,
        ["Hands left out because their deal is not whole: 5."],
    ]


def test_a_game_stored_twice_is_no_repeated_deal_but_another_game_is(client):
    first, _copy = store(client, one_hand(1, external_id="a"), one_hand(1, title="As Bình sent it"))
    assert [found(client)[key] for key in ("deals", "suspicious")] == [1, False]
    (again,) = store(client, one_hand(1, external_id="b"))
    repeats = found(client, "repeats")
    assert repeats["suspicious"]
    assert f"hand 1 of match {again}, with the cards of hand 1 of match {first}" in repeats["message"]


def test_a_copy_may_stop_sooner_spell_a_name_otherwise_or_have_no_moves(client):
    midway = json.loads(json.dumps(one_hand(1, played_at="2026-12-18T20:00")).replace('"An"', '"Văn An"'))
    midway["hands"] = [{"deal": hand["deal"], "moves": hand["moves"][:10]} for hand in midway["hands"]]
    won = sample("instant-win.json")
    store(client, midway, one_hand(1, played_at="2026-12-18T20:25"), won, won | {"title": "Again"})
    assert [found(client)[key] for key in ("deals", "suspicious")] == [2, False]


def test_the_hand_before_may_be_a_match_of_its_own_and_tables_may_change(client):
    store(client, *(one_hand(seed) for seed in range(12)))
    assert found(client, "played_together")["deals"] >= 10
    evenings = [Match(Random(seed), "casual", 6, 10, lumpy=False, evening=True).log for seed in range(8)]
    store(client, *evenings)
    whole = found(client)
    assert (whole["deals"], whole["suspicious"]) == (12 + sum(len(log["hands"]) for log in evenings), False)


def test_merged_players_are_one(client):
    store(client, dealt_log(1, 6), json.loads(json.dumps(dealt_log(2, 6), ensure_ascii=False).replace("Bình", "Binh")))
    client.put("/v1/players/Binh", json={"same_as": "Bình"})
    twos = {test["player"]: test["deals"] for test in found(client)["tests"] if test["code"] == "twos"}
    assert twos == dict.fromkeys(["An", "Bình", "Chi", "Dũng"], 12)


def test_an_altered_record_is_left_out(archive, database):
    store(archive, dealt_log(1, 3), dealt_log(2, 4))
    with database.writing() as connection:
        connection.execute(update(bodies).where(bodies.c.seq == 1).values(body=b"{}"))
    assert (found(archive)["deals"], "fail their audit: 1" in found(archive)["remarks"][0]) == (4, True)


def test_the_command_says_what_the_api_says(client, run):
    log = json.dumps(dealt_log(1, 900, shuffle=shuffles.swap_with_any, event="Tết"))
    store(client, json.loads(log.replace('"Chi"', '"C\\u202ehi"')))
    assert json.loads(run("deals", "--json", "--event", "tet").stdout) == found(client)
    assert (run("deals").returncode, run("deals", "--event", "none").returncode) == (1, 0)
    printed = run("deals").stdout
    assert "\n\n! In 900 deals to 4 players, some cards favour some seats." in printed
    assert "this may come from where they sit" in " ".join(printed.split())
    assert "\u202e" not in printed
    assert "900 lần chia" in run("deals", "--lang", "vi").stdout
    refused = run("deals", "--since", "yesterday")
    assert (refused.returncode, "since" in refused.stderr) == (2, True)
