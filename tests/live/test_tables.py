"""The table routes, on each kind of database."""

import json
import random
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import delete, func, select, update

import referee
from referee import limits
from referee.archive.chain.entries import timestamp
from referee.archive.storage.schema import live_tables, live_writes
from tests.api.test_access import bearer, make_keys, revoke
from tests.live.test_game import DEAL, RULES
from tests.simulator.scorers import any_log, edits, heading
from tests.support import SAMPLES, one_hand
from tests.unseen import cards_in, seen_in

OPENING = {"players": ["An", "Bình"], "player_ids": {"An": "u1"}, "ruleset": RULES, "hands": [{"deal": DEAL}]}
LEAD, ANSWER, FOUL = ({"player": name, "cards": cards} for name, cards in [("u1", "3S"), ("Bình", "4H"), ("An", "2H")])
AS_JSON = {"Accept": "application/json"}


def opened(client, log=OPENING, query="", **more):
    response = client.post(f"/v1/tables{query}", json=log, **more)
    assert response.status_code == 201, response.json
    return response.location


def send(client, table, change, *arguments, **query):
    """A change as `Game` would take it."""
    method, path = {
        "add_move": ("POST", "moves"),
        "undo": ("DELETE", "moves/last"),
        "add_hand": ("POST", "hands"),
        "replace_hand": ("PUT", "hands/{}"),
        "remove_hand": ("DELETE", "hands/{}"),
    }[change]
    body = {} if method == "DELETE" else {"json": arguments[-1]}
    return client.open(f"{table}/{path.format(*arguments)}", method=method, query_string=query, **body)


def execute(client, statement):
    with client.application.extensions["referee"].database.writing() as connection:
        result = connection.execute(statement)
        return result.scalar() if statement.is_select else None


def let_days_pass(client, days):
    execute(client, update(live_tables).values(written_at=timestamp(datetime.now(UTC) - timedelta(days=days))))


@pytest.mark.parametrize("seed", range(6))
def test_a_game_sent_move_by_move_to_any_worker_ends_in_its_whole_logs_report(make_client, database_url, seed):
    rng, workers = random.Random(f"{seed} {database_url[:4]}"), [make_client(database_url) for _ in range(2)]
    log = any_log(rng)
    table, whole = opened(workers[0], heading(log)), heading(log) | {"hands": log["hands"]}
    for version, change in enumerate(edits(rng, log)):
        last = send(rng.choice(workers), table, *change, after=version).json
        assert (last["applied"], last["version"]) == (True, version + 1)
        if rng.random() < 0.05:
            assert send(rng.choice(workers), table, *change, after=version).json == last
            rng.choice(workers).get(f"{table}/report")
    report = referee.check(whole).to_dict()
    assert [last[key] for key in ("position", "totals", "match_over")] == [
        report[key] for key in ("position", "totals", "match_over")
    ]
    assert last["hand"] == report["hands"][-1]
    for worker in (*workers, make_client(database_url)):
        expected = worker.post("/v1/validations", json=whole).json
        assert worker.get(f"{table}/report").json == expected
    assert workers[1].post(f"{table}/close").json["report"] == expected
    assert workers[0].post("/v1/matches", json=whole).json["duplicate"]


@pytest.mark.parametrize("seed", range(8))
def test_no_answer_of_a_table_has_a_card_that_its_viewer_has_not_seen(client, seed):
    rng = random.Random(seed)
    log = one_hand(seed, ruleset={"extends": "dem-la", "instant_wins": []})
    hand, viewer = log["hands"][0], rng.choice([None, *log["players"]])
    view = {"viewer": viewer} if viewer else {"public": "true"}
    table = opened(client, heading(log), "?strict=true")
    watch = client.post(f"{table}/share").json["url"]
    answers, made = [send(client, table, "add_hand", {"deal": hand["deal"]}, **view).json], []
    for move in hand["moves"]:
        player = rng.choice(log["players"])
        tried = {"player": player, "cards": [rng.choice(hand["deal"][rng.choice(log["players"])])] * 2}
        answers.append(send(client, table, "add_move", tried, **view).json)
        assert not answers[-1]["applied"]
        answers[-1:] = [] if player == viewer else answers[-1:]
        answers.append(send(client, table, "add_move", move, after=len(made) + 1, **view).json)
        made += [move] if answers[-1]["applied"] else []
        answers += [client.get(f"{table}{path}", query_string=view).json for path in ("", "/log")]
        answers.append(client.get(f"{table}/report", query_string=view | {"steps": rng.random() < 0.2}).json)
        assert cards_in(answers) <= seen_in({"deal": hand["deal"], "moves": made}, viewer)
        assert cards_in([client.get(watch + part, headers=AS_JSON).json for part in ("", "?part")]) <= cards_in(made)
        answers.clear()
    assert cards_in(client.post(f"{table}/close", query_string=view).json) <= seen_in(hand | {"moves": made}, viewer)


def test_a_write_answers_with_only_the_findings_that_it_brought(archive):
    table = opened(archive)
    first = send(archive, table, "add_move", FOUL).json
    assert list(first) == [
        "id",
        "version",
        "applied",
        "findings",
        "position",
        "hand",
        "questions",
        "totals",
        "match_over",
        "closed",
        "moves",
        "viewer",
        "cards",
        "commitment",
    ]
    assert [each["code"] for each in first["findings"]] == ["opening_card_missing"]
    assert send(archive, table, "add_move", {"player": "Bình", "pass": True}).json["findings"] == []


def test_a_strict_table_refuses_a_foul_unless_that_write_says_otherwise(archive):
    table = opened(archive, query="?strict=true")
    before, refused = archive.get(table).json, send(archive, table, "add_move", FOUL)
    assert (refused.status_code, refused.json | {"findings": []}) == (200, before)
    assert "must include the lowest card dealt, 3♠" in refused.json["findings"][0]["message"]
    assert archive.get(table).json == before
    assert send(archive, table, "add_move", FOUL, strict="false").json["applied"]
    assert not send(archive, opened(archive), "add_move", FOUL, strict="true").json["applied"]


@pytest.mark.parametrize(
    ("method", "path", "sent", "status", "pointer"),
    [
        ("POST", "moves", {"json": {"player": "An", "cards": ["3X"]}}, 422, "/cards/0"),
        ("POST", "moves", {"json": {"player": "Chi", "pass": True}}, 422, "/player"),
        ("POST", "moves", {"json": [LEAD]}, 422, ""),
        ("POST", "moves", {}, 422, ""),
        ("POST", "moves", {"data": "An: 3S"}, 415, ""),
        ("POST", "moves", {"data": "{", "content_type": "application/json"}, 400, None),
        ("POST", "moves?viewer=Chi", {"json": LEAD}, 422, "/viewer"),
        ("POST", "moves?after=1", {"json": LEAD}, 409, "/after"),
        ("DELETE", "moves/last", {}, 409, ""),
        ("POST", "hands", {"json": {"cards_left": {"An": 14}}}, 422, "/cards_left/An"),
        ("PUT", "hands/1", {}, 400, ""),
        ("PUT", "hands/2", {"json": {}}, 404, ""),
        ("DELETE", "hands/0", {}, 404, ""),
        ("PUT", "log", {"json": {"players": ["An"], "hands": []}}, 422, "/players"),
        ("POST", "close?after=3", {}, 409, "/after"),
    ],
)
def test_what_is_no_write_gets_a_problem_and_leaves_the_table_as_it_was(client, method, path, sent, status, pointer):
    table = opened(client)
    before = client.get(table).json, client.get(f"{table}/log").json
    response = client.open(f"{table}/{path}", method=method, **sent)
    assert (response.status_code, response.json["errors"][0].get("pointer")) == (status, pointer)
    assert (client.get(table).json, client.get(f"{table}/log").json) == before


def test_a_retry_gets_its_first_answer_however_late_and_a_rival_gets_a_conflict(archive):
    table = opened(archive)
    first = send(archive, table, "add_move", LEAD, after=0).json
    send(archive, table, "add_move", ANSWER, after=1)
    archive.post(f"{table}/close")
    assert send(archive, table, "add_move", dict(reversed(LEAD.items())), after=0).json == first
    assert send(archive, table, "add_move", FOUL, after=0).status_code == 409
    assert len(archive.get(f"{table}/log").json["hands"][0]["moves"]) == 2


@pytest.mark.parametrize("path", ["", "/log", "/report"])
def test_watching_costs_a_304_until_something_changes(archive, path):
    table = opened(archive)
    tag = archive.get(table + path).headers["ETag"]
    asked = [{"If-None-Match": tag}, {"If-None-Match": f"W/{tag}"}, {"If-None-Match": tag, "Accept-Language": "vi"}]
    assert [archive.get(table + path, headers=each).status_code for each in asked] == [304, 304, 200]
    send(archive, table, "add_move", LEAD)
    assert archive.get(table + path, headers=asked[0]).status_code == 200


def test_only_closing_writes_to_the_chain_and_a_second_time_it_gives_the_same_record(archive):
    empty, table = archive.get("/v1/checkpoint").json, opened(archive, one_hand(1))
    dropped = opened(archive)
    send(archive, dropped, "add_move", LEAD)
    assert archive.delete(dropped).json["version"] == 1
    assert (archive.get(dropped).status_code, execute(archive, select(func.count(live_writes.c.version)))) == (404, 1)
    assert archive.get("/v1/checkpoint").json == empty
    first, second = archive.post(f"{table}/close"), archive.post(f"{table}/close")
    assert (first.status_code, second.status_code, first.json["verified"]) == (201, 200, True)
    assert first.json == second.json == archive.get(first.location).json
    assert first.json["id"] in send(archive, table, "add_hand", {}).json["detail"]
    assert archive.get("/v1/tables").json["items"] == []
    assert archive.post("/v1/audits", json={}).json["ok"]


def test_a_table_that_cannot_be_stored_stays_open(archive):
    taken = archive.post("/v1/matches", json=one_hand(1, external_id="a\0")).json["id"]
    table = opened(archive, one_hand(2, external_id="a\0"))
    assert archive.post(f"{table}/close").status_code == 409
    assert [item["external_id"] for item in archive.get("/v1/tables").json["items"]] == ["a\0"]
    assert archive.post(f"{table}/close?replaces={taken}").status_code == 201


def test_a_reopened_table_replaces_its_match_when_it_is_closed_again(archive):
    table = opened(archive)
    first = archive.post(f"{table}/close").json["id"]
    assert [archive.post(f"{table}/reopen").json["applied"] for _ in range(2)] == [True, False]
    send(archive, table, "add_move", LEAD)
    second = archive.post(f"{table}/close").json["id"]
    assert archive.get(f"/v1/matches/{first}").json["replaced_by"] == second


def test_a_table_keeps_the_house_rules_that_it_was_opened_with(archive):
    archive.put("/v1/rulesets/house-ours", json={"place_points": {"2": [7, 0]}})
    log = {"players": ["An", "Bình"], "ruleset": "house-ours", "hands": []}
    table = opened(archive, log)
    archive.put("/v1/rulesets/house-ours", json={"place_points": {"2": [1, 0]}})
    assert archive.put(f"{table}/log", json=log | {"stake": {"amount": "5"}}).json["version"] == 1
    assert send(archive, table, "add_hand", {"places": ["An", "Bình"]}).json["totals"]["An"] == 7
    assert archive.post(f"{table}/close").json["report"]["totals"]["An"] == 7


def test_a_table_opens_from_a_note_with_its_faults(client):
    sent = {"data": (SAMPLES / "score-sheet.txt").read_bytes(), "content_type": "text/plain"}
    answer = client.post("/v1/tables?strict=true", **sent).json
    assert {each["code"] for each in answer["findings"]} >= {"wrong_score"}


def test_only_its_own_key_or_an_admin_writes_to_a_table(archive):
    made = make_keys(archive, one="write", other="write", boss="admin")
    table = opened(archive, headers=bearer(made["one"]))
    writes = [
        "POST moves",
        "DELETE moves/last",
        "POST hands",
        "POST close",
        "POST reopen",
        "POST share",
        "DELETE share",
    ]
    for method, path in map(str.split, writes):
        assert archive.open(f"{table}/{path}", method=method, headers=bearer(made["other"])).status_code == 403
    assert archive.delete(table, headers=bearer(made["other"])).status_code == 403
    assert [archive.get("/v1/tables", headers=bearer(made[name])).json["items"][0]["writable"] for name in made] == [
        True,
        False,
        True,
    ]
    assert archive.post(f"{table}/moves", json=LEAD, headers=bearer(made["boss"])).json["applied"]


def test_a_pen_records_its_one_table_until_it_is_withdrawn_or_its_key_is_revoked(archive):
    key = bearer(make_keys(archive, one="admin")["one"])
    table, other = opened(archive, headers=key), opened(archive, headers=key)
    match = archive.post("/v1/matches", json=one_hand(1), headers=key).json["id"]

    def new_pen():
        return bearer(archive.post(f"{table.removeprefix('/v1')}/pen", headers=key).json["pen"])

    pen = new_pen()
    assert archive.post(f"{table}/moves", json=LEAD, headers=pen).json["applied"]
    beyond = [
        f"GET {other}",
        "GET /v1/tables",
        "GET /v1/matches",
        f"DELETE {table}",
        f"POST {table}/close?replaces={match}",
    ]
    assert {archive.open(path, method=method, headers=pen).status_code for method, path in map(str.split, beyond)} == {
        403
    }
    assert archive.post(f"{table}/close", headers=pen).json["history"][0]["key_name"] == "one"
    watcher = archive.post(f"{table}/share", headers=pen).json["url"].rpartition("/")[2]
    assert archive.get(table, headers=bearer(watcher)).status_code == 401
    archive.delete(f"{table}/share", headers=key)
    assert archive.get(table, headers=pen).status_code == 401
    pen = new_pen()
    revoke(archive, "one")
    assert archive.get(table, headers=pen).status_code == 401


def test_a_shared_table_is_public_needs_no_key_and_can_be_withdrawn(archive):
    key = bearer(make_keys(archive, one="write")["one"])
    table = opened(archive, headers=key)
    url = archive.post(f"{table}/share", headers=key).json["url"]
    seen = archive.get(f"{url}?viewer=An", headers=AS_JSON)
    assert seen.json == archive.get(f"{table}?public=true", headers=key).json
    assert archive.get(url, headers=AS_JSON | {"If-None-Match": seen.headers["ETag"]}).status_code == 304
    archive.delete(f"{table}/share", headers=key)
    assert archive.get(url, headers=AS_JSON | {"If-None-Match": seen.headers["ETag"]}).status_code == 404


def test_an_abandoned_table_gives_up_its_room_and_keeps_its_game(make_client, database_url, run):
    client = make_client(database_url, open_tables="1", table_idle_days="2")
    table = opened(client)
    watch = client.post(f"{table}/share").json["url"]
    assert "Close or drop one" in client.post("/v1/tables", json=OPENING).json["detail"]
    let_days_pass(client, 3)
    newer = opened(client)
    listed = [client.get(f"/v1/tables?abandoned={each}").json["items"] for each in ("true", "false")]
    assert [[f"/v1/tables/{item['id']}" for item in items] for items in listed] == [[table], [newer]]
    assert client.get(watch).status_code == 404
    assert "There are 2" in run("export", url=database_url).stderr
    assert send(client, table, "add_move", LEAD).status_code == 409
    client.post(f"{newer}/close")
    assert send(client, table, "add_move", LEAD).json["version"] == 1
    let_days_pass(client, 3)
    opened(client)
    assert (client.get(newer).status_code, client.post(f"{table}/close").status_code) == (404, 201)


def test_tables_are_listed_a_page_at_a_time(archive):
    tables = [opened(archive, OPENING | {"title": str(number)}) for number in range(3)]
    send(archive, tables[0], "add_move", LEAD)
    first = archive.get("/v1/tables?limit=2").json
    rest = archive.get(f"/v1/tables?limit=2&cursor={first['next_cursor']}").json
    assert [(item["title"], item["moves"]) for item in first["items"] + rest["items"]] == [("2", 0), ("1", 0), ("0", 1)]
    assert rest["next_cursor"] is None


def test_a_table_that_has_had_all_its_writes_can_still_be_stored(client, monkeypatch):
    table = opened(client)
    monkeypatch.setattr(limits, "TABLE_BYTES", 1)
    assert send(client, table, "add_move", LEAD).status_code == 413
    assert client.post(f"{table}/close").status_code == 201


def test_a_worker_follows_a_database_that_has_gone_back(client):
    table = opened(client)
    before = client.get(table).json
    send(client, table, "add_move", LEAD)
    execute(client, delete(live_writes).where(live_writes.c.version == 1))
    execute(client, update(live_tables).values(version=0))
    assert client.get(table).json == before


def test_a_full_table_can_be_sent_back_and_cannot_be_saved_without_end(client, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_BYTES", 8 * 1024 * 1024)
    log = {"players": ["An", "Bình"], "hands": [{"meta": {"filler": [0] * 10_000}}] * 100}
    table = client.post("/v1/tables", data=json.dumps(log, separators=",:"), content_type="application/json").location
    source = client.get(client.post(f"{table}/close").location + "/source").data
    assert client.post("/v1/matches", data=source, content_type="application/json").json["duplicate"]
    reopened = []
    while len(reopened) < 9 and 409 not in reopened:
        reopened.append(client.post(f"{table}/reopen").status_code)
        client.post(f"{table}/hands?after={len(reopened) - 1}")
        client.post(f"{table}/close")
    assert reopened == [200, 200, 200, 409]


@pytest.mark.parametrize("number", ["9999999", "9" * 10, "9" * 5000], ids=len)
def test_a_hand_that_is_not_there_is_not_found_however_high_its_number(client, number):
    table = client.post("/v1/tables", json={"players": ["An", "Bình"], "hands": [{}]}).location
    assert [client.open(f"{table}/hands/{number}", method=each, json={}).status_code for each in ("PUT", "DELETE")] == [
        404,
        404,
    ]
