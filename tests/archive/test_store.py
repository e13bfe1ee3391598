import csv
import hashlib
import io
import json

import pytest

import referee
from referee.archive.chain.store import digest
from referee.archive.search import pages as search
from referee.game.presets import PRESETS
from referee.game.ruleset import STANDARD, Ruleset
from tests.support import SAMPLES, one_hand, sample

URL = "/v1/matches"


def store(client, log, **query):
    return client.post(URL, json=log, query_string=query)


def found(client, **filters):
    return [item["title"] for item in client.get(URL, query_string=filters).json["items"]]


def test_a_record_keeps_the_upload_the_log_and_the_ruling(archive):
    source = (SAMPLES / "tieng-viet.txt").read_text("utf-8").encode("utf-16")
    response = archive.post(URL, data=source, content_type="text/plain")
    record = archive.get(response.location).json
    assert (response.status_code, response.json) == (201, record | {"duplicate": False})
    assert record["report"] == referee.check(source).to_dict()
    assert record["history"][0]["referee_version"] == referee.__version__
    assert archive.get(f"{response.location}/source").data == source
    assert archive.post(URL, data=archive.get(f"{response.location}/transcript").data, content_type="text/plain").json[
        "duplicate"
    ]
    assert (
        "chặt"
        in archive.get(response.location, headers={"Accept-Language": "vi"}).json["report"]["findings"][0]["message"]
    )
    assert archive.get(f"{response.location}?explain=true").json["report"]["findings"][0]["line"] == 11


def test_a_duplicate_is_the_same_log_under_the_same_rules(archive):
    first = store(archive, one_hand(1)).json
    respelled = json.loads(json.dumps(one_hand(1)).replace('"player": "An"', '"player": "an"').replace('"10', '"T'))
    again = store(archive, respelled | {"ruleset": PRESETS["casual"].options})
    assert (again.status_code, again.json["id"], again.json["duplicate"]) == (200, first["id"], True)
    assert store(archive, one_hand(1, meta={"table": 2})).status_code == 201
    assert store(archive, one_hand(1), ruleset="standard").status_code == 201
    archive.post(f"{URL}/{first['id']}/void", json={"reason": "practice"})
    assert store(archive, one_hand(1)).status_code == 201


def test_a_new_option_at_its_standard_value_changes_no_digest(monkeypatch):
    before = digest(one_hand(1), PRESETS["casual"])
    monkeypatch.setitem(STANDARD, "jokers", False)
    assert digest(one_hand(1), Ruleset.of("casual", PRESETS["casual"].options | {"jokers": False})) == before


def test_an_external_id_counts_once_and_is_corrected_by_replacing(archive):
    first = store(archive, one_hand(1, external_id="g1")).json["id"]
    assert store(archive, one_hand(2, external_id="g1")).status_code == 409
    answers = [store(archive, one_hand(2, external_id="g1"), replaces=first, reason="typo") for _ in range(2)]
    assert [answer.status_code for answer in answers] == [201, 200]
    old = archive.get(f"{URL}/{first}").json
    assert (old["void"], old["verified"], old["replaced_by"]) == (True, False, answers[0].json["id"])
    assert [(entry["kind"], entry["reason"]) for entry in old["history"]] == [("store", None), ("void", "typo")]
    assert [store(archive, one_hand(3), replaces=match).status_code for match in (first, "x")] == [409, 404]
    assert archive.post("/v1/audits").json["ok"]


def test_accept_void_and_rejudge_append_to_the_history(archive):
    match = f"{URL}/{store(archive, sample('wrong-score.json')).json['id']}"
    assert archive.post(f"{match}/accept", json={"reason": " "}).status_code == 422
    assert archive.get("/v1/standings").json["items"] == []
    for kind in ("accept", "accept", "rejudge"):
        archive.post(f"{match}/{kind}", json={"reason": kind})
    assert archive.get("/v1/standings").json["items"][0] == {
        "rank": 1,
        "money": {},
        "player": "Chi",
        "matches": 1,
        "wins": 1,
        "points": 4,
        "player_id": None,
    }
    record = archive.post(f"{match}/void", json={"reason": "void"}).json
    assert [entry["kind"] for entry in record["history"]] == ["store", "accept", "rejudge", "void"]
    assert archive.get("/v1/standings").json["items"] == []
    assert archive.post(f"{match}/accept", json={"reason": "late"}).status_code == 409


def test_a_match_keeps_the_house_rules_that_judged_it(archive):
    assert archive.put("/v1/rulesets/house-chi", json={"pass": "turn", "target": None}).status_code == 201
    text = "Rules: house-chi\n" + (SAMPLES / "dispute.txt").read_text("utf-8").partition("\n")[2]
    match = archive.post(URL, data=text, content_type="text/plain").location
    assert archive.put("/v1/rulesets/house-chi", json={"extends": "house-chi", "pass": "round"}).status_code == 200
    assert archive.post("/v1/validations", data=text, content_type="text/plain").json["verdict"] == "invalid"
    assert archive.post(f"{match}/rejudge", json={"reason": "new rules"}).json["report"]["verdict"] == "inconclusive"
    assert referee.check(archive.get(f"{match}/transcript").data).verdict == "inconclusive"
    assert archive.post(f"{match}/audit").json == {"ok": True, "problems": [], "changed_rulings": []}
    assert [
        archive.put(f"/v1/rulesets/{name}", json={}).status_code for name in ("standard", "house-", "house-A%00")
    ] == [422] * 3


def batch(client, *logs):
    response = client.post(URL, data="\n".join(map(json.dumps, logs)), content_type="application/x-ndjson")
    return [each.get("status", each.get("duplicate")) for each in map(json.loads, response.text.splitlines())]


def test_a_batch_has_one_outcome_for_each_log(archive):
    logs = [one_hand(1, external_id="a"), {}, one_hand(1, external_id="a"), one_hand(2, external_id="a"), one_hand(3)]
    assert batch(archive, *logs) == [False, 422, True, 409, False]


def test_a_batch_of_new_logs_is_stored_together_but_none_that_repeats_a_log_or_an_id(archive):
    assert batch(archive, one_hand(1), {}, one_hand(2, external_id="a")) == [False, 422, False]
    assert batch(archive, one_hand(3), one_hand(1)) == [False, True]
    assert batch(archive, one_hand(4), one_hand(4)) == [False, True]
    assert batch(archive, one_hand(5), one_hand(6, external_id="a")) == [False, 409]
    assert batch(archive, one_hand(7, external_id="b"), one_hand(8, external_id="b")) == [False, 409]
    audit = archive.post("/v1/audits").json
    assert (audit["ok"], audit["checked"]) == (True, 6)


def test_search(archive):
    store(archive, one_hand(1, title="a", event="Tết", played_at="2026-02-17T23:30:00-07:00", player_ids={"An": "u1"}))
    store(archive, sample("wrong-score.json") | {"title": "b", "played_at": "2026-02-17", "external_id": "x"})
    store(archive, {"title": "c", "players": ["Bình", "Bính", "nul\0"], "hands": [{}], "event": "%\0"})
    for filters, titles in [
        ({}, "cba"),
        ({"player": "AN"}, "ba"),
        ({"player": "u1"}, "a"),
        ({"player": "binh"}, "cba"),
        ({"player": "Bính"}, "c"),
        ({"player": "nul\0", "event": "%\0"}, "c"),
        ({"player": "%"}, ""),
        ({"verdict": "invalid", "code": "wrong_score", "ruleset": "mien-nam", "external_id": "x", "player": "An"}, "b"),
        ({"verified": "true", "event": "Tết"}, "a"),
        ({"verified": "false"}, "cb"),
        ({"until": "2026-02-17"}, "ba"),
        ({"since": "2026-02-18", "until": "2026-02-18"}, ""),
        ({"since": "2026-02-18T00:00Z", "until": "2026-02-18T23:59Z"}, "a"),
        ({"since": "0001-01-01", "until": "0001-01-01"}, ""),
        ({"since": "9999-12-31", "until": "9999-12-31"}, ""),
    ]:
        assert found(archive, **filters) == list(titles), filters


@pytest.mark.parametrize("filters", [{}, {"until": "2020-01-01"}])
def test_a_cursor_is_not_shifted_by_later_matches(archive, filters):
    def logs(numbers):
        dated = {number: "2020-01-01" if number % 700 == 5 else "2021-01-01" for number in numbers}
        return "\n".join(
            json.dumps({"players": ["A", "B"], "hands": [], "title": str(n), "played_at": d}) for n, d in dated.items()
        )

    count = 2 * search.BLOCK + 100 if filters else 12
    assert archive.post(URL, data=logs(range(count)), content_type="application/x-ndjson").text.count("\n") == count
    titles, cursor = [], {}
    while cursor is not None:
        page = archive.get(URL, query_string=filters | cursor | {"limit": 3}).json
        titles += [int(item["title"]) for item in page["items"]]
        cursor = page["next_cursor"] and {"cursor": page["next_cursor"]}
        store(archive, {"players": ["A", "B"], "hands": [], "title": f"{len(titles)}.", "played_at": "2020-01-01"})
    assert titles == ([2105, 1405, 705, 5] if filters else list(reversed(range(count))))


def test_standings_follow_ids_and_keep_names_as_text(archive):
    for first, ids in (("An", {"An": "u1"}), ("Anh", {"Anh": "u1"}), ("An", None)):
        log = {"ruleset": "casual", "players": [first, "=1+1"], "player_ids": ids, "hands": [{"places": [first]}]}
        archive.post(f"{URL}/{store(archive, log).json['id']}/accept", json={"reason": "sheet"})
    rows = list(csv.reader(io.StringIO(archive.get("/v1/standings?format=csv").data.decode("utf-8-sig"))))
    assert [row[:5] for row in rows[1:]] == [
        ["Anh", "2", "2", "2", "u1"],
        ["An", "1", "1", "1", ""],
        ["'=1+1", "3", "0", "0", ""],
    ]
    assert len(archive.get("/v1/standings?player=u1").json["items"]) == 2


def test_a_note_that_an_earlier_release_read_otherwise_is_still_a_duplicate(archive, monkeypatch):
    def send(**query):
        return archive.post("/v1/matches", data="An: 5\nBình: 7", content_type="text/plain", query_string=query).json

    with monkeypatch.context() as earlier:
        earlier.setattr("referee.archive.chain.store.VERSION", "1.1.0")
        earlier.setattr("referee.archive.chain.store.digest", lambda log, rules: "0" * 64)
        stored = send()
    assert (send()["id"], send()["duplicate"], send(ruleset="mien-bac")["duplicate"]) == (stored["id"], True, False)


def test_a_digest_is_what_earlier_releases_made_of_a_large_number(archive):
    log = {"players": ["An", "Bình"], "hands": [], "meta": {"n": 5.7e17, "text": "5e17 \\"}}
    canonical = '{"hands":[],"meta":{"n":5.7e+17,"text":"5e17 \\\\"},"players":["An","Bình"],"ruleset":{}}'
    assert archive.post("/v1/matches", json=log).json["digest"] == hashlib.sha256(canonical.encode()).hexdigest()
