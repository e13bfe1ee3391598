"""Seats, dealing and safe retries, on each kind of database."""

import hashlib
import hmac
import json
import re

import pytest
from sqlalchemy import select, update

from referee.archive.storage.schema import live_tables
from tests.api.test_access import SCOPES, bearer, make_keys, revoke
from tests.live.test_tables import ANSWER, DEAL, LEAD, OPENING, execute, let_days_pass, opened, send
from tests.simulator.rules import code
from tests.support import FOUR
from tests.unseen import cards_in

PLAYERS = FOUR.split(", ")
UNDEALT = {"ruleset": {"extends": "mien-nam", "instant_wins": []}, "players": PLAYERS, "hands": []}
DEAL_IT = {"shuffle": {"nonce": "ván một"}}


def seated(client, table, name, **more):
    return bearer(client.post(f"{table}/seats/{name}", **more).json["token"])


def refused(response):
    return response.status_code, response.json["code"]


def play_out(client, table, seats, seen):
    while position := client.get(table, headers=seats["An"]).json["position"]:
        view = client.get(table, headers=seats[position["turn"]]).json
        assert cards_in(view) <= {*view["cards"], *cards_in(view["moves"])}
        seen += [
            view,
            client.get(f"{table}/log").json,
            client.get(f"{table}/report?steps=true", headers=seats["Chi"]).json,
        ]
        cards = (view["position"]["legal_plays"] or [[]])[-1]
        assert client.post(
            f"{table}/moves?after={view['version']}", json={"cards": cards}, headers=seats[view["viewer"]]
        ).json["applied"]


def test_four_seats_play_a_hand_that_the_referee_dealt_and_anyone_can_check(archive):
    table = opened(archive, UNDEALT, "?strict=true")
    seats, promised = {name: seated(archive, table, name) for name in PLAYERS}, archive.get(table).json["commitment"]
    seen = [first := send(archive, table, "add_hand", DEAL_IT, after=0).json]
    assert send(archive, table, "add_hand", DEAL_IT, after=0).json == first
    assert first["commitment"] != promised
    play_out(archive, table, seats, seen)
    shuffle = archive.get(f"{table}/log", headers=seats["An"]).json["hands"][0]["shuffle"]
    record, seed = archive.post(f"{table}/close").json, bytes.fromhex(shuffle["seed"])
    assert (record["verified"], record["log"]["hands"][0]["shuffle"]) == (True, shuffle)
    assert hashlib.sha256(seed).hexdigest() == shuffle["commitment"] == promised
    pack = sorted(map(code, range(52)), key=lambda card: hmac.digest(seed, f"ván một:{card}".encode(), "sha256"))
    assert [{*cards} for cards in record["log"]["hands"][0]["deal"].values()] == [
        {*pack[at : at + 13]} for at in range(0, 52, 13)
    ]
    next_seed = execute(archive, select(live_tables.c.seed))
    assert not re.search(f"{seed.hex()}|{next_seed}", json.dumps([seen, archive.get("/v1/tables").json]))


def test_a_seed_outlasts_a_log_that_is_sent_back_and_stays_out_of_a_match_closed_in_mid_hand(
    archive, run, database_url
):
    table = opened(archive, UNDEALT)
    seed = execute(archive, select(live_tables.c.seed))
    send(archive, table, "add_hand", DEAL_IT)
    log = archive.get(f"{table}/log").json
    for _try in range(2):
        assert archive.put(f"{table}/log?after=1", json=log | {"title": "Tết"}).json["version"] == 2
    closed = archive.post(f"{table}/close").json
    assert seed not in json.dumps(closed) + run("export", url=database_url).stdout
    assert cards_in(closed) == set()
    assert archive.get(table).json["closed"]
    archive.post(f"{table}/reopen")
    send(archive, table, "add_hand", {"shuffle": {"nonce": "too soon"}})
    assert seed not in archive.get(f"{table}/log").text
    send(archive, table, "replace_hand", 1, {"cancelled": True})
    assert archive.get(f"{table}/log?public=true").json["hands"][0]["shuffle"]["seed"] == seed


def test_a_request_to_deal_cannot_try_out_nonces(client):
    table = opened(client, UNDEALT, "?strict=true")
    before = client.get(table).json
    for more in ({"moves": [{"player": "An", "cards": "3S"}]}, {"instant_win": "An"}, {"shuffle": {"nonce": 7}}):
        assert send(client, table, "add_hand", DEAL_IT | more).status_code == 422
    assert send(client, table, "add_hand", DEAL_IT, viewer="Nobody").status_code == 422
    assert client.get(table).json == before
    two = send(client, table, "add_hand", DEAL_IT | {"players": ["Chi", "An"]}, viewer="Bình").json
    assert (two["position"]["cards_left"], two["cards"]) == ({"Chi": 13, "An": 13}, [])


def test_no_view_differs_between_two_deals_that_look_the_same(client):
    mine, others = [code(card) for card in range(0, 52, 4)], [code(card) for card in range(52) if card % 4]
    views = []
    for rest in (others, others[::-1]):
        deal = {"An": mine, **{name: rest[at::3] for at, name in enumerate(PLAYERS[1:])}}
        table = opened(client, UNDEALT | {"hands": [{"deal": deal}]})
        execute(client, update(live_tables).values(seed="0" * 64))
        seat = seated(client, table, "An")
        tried = [
            client.post(f"{table}/moves?after=0", json={"cards": cards}, headers=seat)
            for cards in ("3S 3C", "4S", "2H", "3S")
        ]
        read = [client.get(table + path, headers=seat) for path in ("", "/log", "/report?explain=true&steps=true")]
        views.append([each.text.replace(table.rpartition("/")[2], "") for each in tried + read])
    assert views[0] == views[1]


@pytest.mark.parametrize("has_keys", [False, True])
def test_a_seat_can_do_nothing_else(client, has_keys):
    key = {"headers": bearer(make_keys(client, host="write")["host"])} if has_keys else {}
    table, other = opened(client, **key), opened(client, **key)
    seat = seated(client, table, "u1", **key)
    allowed = {*(f"GET /v1/tables/<id>{path}" for path in ("", "/log", "/report")), "POST /v1/tables/<id>/moves"}
    for route in (route for scope, routes in SCOPES.items() if scope for route in routes):
        for where in (other, table)[: 1 if route in allowed else 2]:
            method, path = re.sub("<.*?>", "1", route.replace("<id>", where.rpartition("/")[2])).split()
            assert refused(client.open(path, method=method, headers=seat)) == (403, "not_your_seat"), route

    def move(body, query="after=0"):
        return client.post(f"{table}/moves?{query}", json=body, headers=seat)

    for response in (
        client.get(f"{table}?viewer=Bình", headers=seat),
        move(ANSWER),
        move({"all_pass": True}),
        move(LEAD, "after=0&strict=false"),
    ):
        assert refused(response) == (403, "not_your_seat")
    assert refused(move(LEAD, "")) == (422, "after_needed")
    assert move(LEAD | {"meta": {"padding": "x" * 2000}}).status_code == 413
    assert move({"cards": "3"}).json["errors"][0]["pointer"] == "/cards"
    assert not move({"cards": "2H"}).json["applied"]
    made = move({"cards": "3S"}).json
    assert (made["moves"], made["viewer"], len(made["cards"])) == ([{"player": "An", "cards": ["3S"]}], "An", 12)
    assert move({"cards": "3S"}).json == made
    assert move({"leave": True}, "after=1").json["applied"]
    assert refused(move({"pass": True}, "after=2")) == (409, "idle_move")


def test_a_seat_ends_when_it_is_withdrawn_or_its_key_or_player_goes(archive):
    key = {"headers": bearer(make_keys(archive, host="write")["host"])}
    table = opened(archive, OPENING | {"hands": []}, **key)
    an, binh = (seated(archive, table, name, **key) for name in ("An", "binh"))
    assert archive.get(f"/watch/{an['Authorization'].split()[1]}").status_code == 404
    archive.delete(f"{table}/share", **key)
    assert archive.delete(f"{table}/seats/An", **key).json == {"token": None}
    assert [archive.get(table, headers=seat).status_code for seat in (an, binh)] == [401, 200]
    an = seated(archive, table, "An", **key)
    archive.put(f"{table}/log", json={"players": ["An", "Chi"], "hands": []}, **key)
    assert [archive.get(table, headers=seat).status_code for seat in (an, binh)] == [200, 401]
    watch = archive.post(f"{table}/share", **key).json["url"]
    archive.put(f"{table}/log", json={"players": ["An", "Bình"], "hands": []}, **key)
    assert [archive.get(table, headers=seat).status_code for seat in (an, binh)] == [200, 401]
    assert archive.get(watch).status_code == 200
    revoke(archive, "host")
    assert archive.get(table, headers=an).status_code == 401


def test_another_key_sees_only_what_the_public_does_until_the_table_is_closed(client):
    made = {name: bearer(key) for name, key in make_keys(client, host="write", other="write", boss="admin").items()}
    table = opened(client, headers=made["host"])
    paths = [
        table + path for path in ("?viewer=An", "/log", "/log?viewer=An", "/report", "/report?steps=true&explain=true")
    ]
    assert cards_in([client.get(path, headers=made["other"]).json for path in paths]) == set()
    assert client.post(f"{table}/seats/An", headers=made["other"]).status_code == 403
    assert (
        cards_in(client.get(f"{table}/log", headers=made["boss"]).json)
        == cards_in(client.get(f"{table}/log", headers=made["host"]).json)
        != set()
    )
    client.post(f"{table}/close", headers=made["host"])
    assert cards_in(client.get(f"{table}/log", headers=made["other"]).json)


def test_opening_again_with_an_external_id_gives_the_same_table(archive):
    log = OPENING | {"external_id": "bàn 7\0"}
    made = {name: {"headers": bearer(key)} for name, key in make_keys(archive, one="write", other="write").items()}
    table = opened(archive, log, **made["one"])
    archive.post(f"{table}/moves", json=LEAD, **made["one"])
    again = archive.post("/v1/tables", json=log, **made["one"])
    assert (again.status_code, again.location, again.json["version"]) == (200, table, 1)
    for query, other in (("", log | {"title": "x"}), ("?strict=true", log)):
        assert refused(archive.post(f"/v1/tables{query}", json=other, **made["one"])) == (409, "external_id_in_use")
    opened(archive, log, **made["other"])
    opened(archive, log | {"external_id": "bàn 8"}, **made["one"])
    assert (
        len(archive.get("/v1/tables", query_string={"external_id": log["external_id"]}, **made["one"]).json["items"])
        == 2
    )
    let_days_pass(archive, 8)
    assert opened(archive, log, **made["one"]) != table


@pytest.mark.parametrize(
    "change", [("add_move", ANSWER), ("undo",), ("add_hand", {}), ("add_hand", DEAL_IT), ("remove_hand", 1)]
)
def test_a_write_that_is_repeated_without_after_is_not_applied_twice(client, change):
    table = opened(client, OPENING | {"hands": [{"deal": DEAL, "moves": [LEAD]}]})
    first = send(client, table, *change).json
    again = send(client, table, *change)
    assert (refused(again), "“after”: 0 if it is a retry, or 1" in again.json["detail"]) == (
        (409, "after_needed"),
        True,
    )
    assert send(client, table, *change, after=0).json == first


def test_a_strict_table_takes_no_hand_while_one_is_in_play(client):
    table = opened(client, query="?strict=true")
    for hand in ({}, DEAL_IT, {"places": ["An", "Bình"]}):
        assert refused(send(client, table, "add_hand", hand)) == (409, "hand_in_play")
    assert send(client, table, "add_hand", {}, strict="false").json["applied"]


def test_a_reopened_table_can_be_stored_as_another_match(client):
    table = opened(client)
    first = client.post(f"{table}/close").json["id"]
    client.post(f"{table}/reopen")
    send(client, table, "add_move", LEAD)
    assert client.post(f"{table}/close?another=true").status_code == 201
    assert not client.get(f"/v1/matches/{first}").json["void"]


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ({"hand": "3S 3D 9H", "table": "3C"}, {"legal": None, "legal_plays": [["3D"], ["9H"]]}),
        ({"hand": "3S 3D"}, {"legal_plays": [["3S"], ["3D"], ["3S", "3D"]]}),
        ({"hand": "9H", "table": "3C", "passed": True}, {"legal_plays": []}),
        ({"hand": "3S 9H", "play": "9D"}, {"legal": False, "code": "card_not_held"}),
        ({"hand": "2H", "play": "2H", "ruleset": "mien-bac"}, {"code": "finish_on_two", "legal_plays": []}),
        (
            {"hand": "9S 9C 9D 9H", "table": "2H", "passed": True, "ruleset": "casual"},
            {"legal_plays": [["9S", "9C", "9D", "9H"]]},
        ),
        ({"hand": "3 4"}, {"code": "unusable"}),
        ({"hand": "3S", "table": "3S"}, {"code": "unusable"}),
        ({"hand": []}, {"code": "unusable"}),
    ],
)
def test_a_ruling_lists_what_a_hand_may_play(client, asked, expected):
    answer = client.post("/v1/rulings", json=asked).json
    assert {key: answer[key] for key in expected} == expected
