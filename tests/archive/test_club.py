"""Standings that a club can trust: days, corrections, voided logs and who is who."""

import csv
import io
import json
import re

import pytest

from referee.archive.chain import amendments
from referee.archive.chain.entries import Chain
from referee.archive.chain.record import Record
from referee.archive.search import spellings
from referee.formats.names import name_key, search_key
from tests.api.test_access import bearer, make_keys
from tests.archive.test_audit import audit
from tests.archive.test_store import URL, found, store
from tests.support import SAMPLES, one_hand

WHY = {"reason": "agreed"}


def sheet(*players, **more):
    return {"ruleset": "casual", "players": list(players), "hands": [{"places": list(players)}]} | more


def counted(client, log):
    match = store(client, log).json["id"]
    client.post(f"{URL}/{match}/accept", json=WHY)
    return match


def table(client, headers=None, **filters):
    rows = client.get("/v1/standings", query_string=filters, headers=headers).json["items"]
    return [(row["player"], row["matches"], row["points"]) for row in rows]


@pytest.mark.parametrize(
    "played_at", ["2026-03-07T19:30-08:00", "2026-03-07T00:30+07:00", "2026-03-07T23:59-23:59", "20260307T0000+2359"]
)
def test_a_match_is_found_under_the_day_on_which_it_is_listed(archive, played_at):
    store(archive, one_hand(1, title="t", played_at=played_at))
    days = {day: {"since": day, "until": day} for day in ("2026-03-06", "2026-03-07", "2026-03-08")}
    assert [(found(archive, **day), len(table(archive, **day))) for day in days.values()] == [
        ([], 0),
        (["t"], 4),
        ([], 0),
    ]
    assert "2026-03-07 ·" in archive.get("/archive").text


def test_importing_a_folder_again_brings_back_nothing(run, client):
    files = [SAMPLES / name for name in ("clean-match.json", "wrong-score.json", "no-deal.txt")]
    voided, corrected, _kept = (line.split()[0] for line in run("import", *files).stdout.splitlines())
    client.post(f"{URL}/{voided}/void", json=WHY)
    store(client, one_hand(1), replaces=corrected)
    before, again = client.get("/v1/checkpoint").json, run("import", *files)
    assert [line.split()[:2] for line in again.stdout.splitlines()[:2]] == [[voided, "skipped"], [corrected, "skipped"]]
    assert (again.returncode, "--voided store" in again.stderr, client.get("/v1/checkpoint").json) == (0, True, before)
    assert run("import", "--voided", "store", *files).stderr == "2 stored, 1 duplicate, 0 refused\n"


def test_the_api_says_that_a_log_was_voided_and_skips_it_if_asked(archive):
    log = one_hand(1, external_id="g")
    first = store(archive, log).json["id"]
    second = store(archive, one_hand(2, external_id="g"), replaces=first).json["id"]
    skipped = store(archive, log, voided="skip")
    assert (skipped.status_code, skipped.json["id"], skipped.json["skipped"]) == (200, first, True)
    assert json.loads(archive.post(f"{URL}?voided=skip", json=log, content_type="application/x-ndjson").text)["skipped"]
    back = store(archive, log, voided="skip", replaces=second)
    assert (back.status_code, back.json["voided_before"], back.json["skipped"]) == (201, first, False)
    assert store(archive, log, voided="skip").json["duplicate"]


def test_a_correction_keeps_the_acceptance_and_the_day(archive):
    match = counted(archive, sheet("An", "Bình", played_at="2026-01-02"))
    for players in (("Bình", "An"), ("Chi", "An")):
        corrected = store(archive, sheet(*players), replaces=match).json
        assert (corrected["accepted"], corrected["day"]) == (True, "2026-01-02")
        assert table(archive, until="2026-01-02") == [(players[0], 1, 1), ("An", 1, 0)]
        match = corrected["id"]
    undated = store(archive, one_hand(1, title="undated")).json
    store(archive, one_hand(2, title="mended"), replaces=undated["id"])
    assert found(archive, since=undated["created_at"], until=undated["created_at"]) == ["mended", "undated"]
    assert audit(archive) == []


def test_a_write_key_cannot_have_its_correction_accepted_and_is_told(client):
    scorer, organiser = map(bearer, make_keys(client, scorer="write", organiser="admin").values())
    match = client.post(URL, json=sheet("An", "Bình"), headers=scorer).json["id"]
    client.post(f"{URL}/{match}/accept", json=WHY, headers=organiser)
    assert "only once an organiser accepts" in client.get(f"/matches/{match}/correct", headers=scorer).text
    corrected = client.post(f"{URL}?replaces={match}", json=sheet("Bình", "An"), headers=scorer).json["id"]
    assert table(client, scorer) == []
    assert "once an organiser accepts" in client.get(f"/matches/{corrected}", headers=organiser).text


def test_unknown_scores_do_not_pass_for_zero(archive):
    hands = [{"places": ["An", "Bình", "Chi"]}, {"places": ["An"]}]
    match = counted(archive, sheet("An", "Bình", "Chi", hands=hands))
    record = archive.get(f"{URL}/{match}").json
    assert (record["points"], record["unscored_hands"]) == ({"An": 2, "Bình": 1, "Chi": 0}, [2])
    assert record["report"]["totals"] != record["points"]
    rows = csv.DictReader(io.StringIO(archive.get("/v1/standings?format=csv").data.decode("utf-8-sig")))
    assert [(row["points"], row["unscored"]) for row in rows] == [("2", "1"), ("1", "1"), ("0", "1")]
    assert "2 + ?" in archive.get("/standings").text


def test_a_shared_address_tells_of_a_correction_and_not_of_its_reason(client):
    match = store(client, one_hand(1)).json["id"]
    url = client.post(f"{URL}/{match}/share").json["url"]
    store(client, one_hand(2), replaces=match, reason="Dũng was drunk")
    page = client.get(url).text
    assert "has been corrected" in page
    assert "drunk" not in page + client.get(url, headers={"Accept": "application/json"}).text


def test_rejudging_holds_no_lock_while_it_judges(database, archive, monkeypatch):
    match, submission = store(archive, one_hand(1)).json["id"], Record.submission

    def while_another_writes(record):
        with database.writing() as connection:
            Chain(connection)
        return submission(record)

    monkeypatch.setattr(amendments.Record, "submission", while_another_writes)
    assert archive.post(f"{URL}/{match}/rejudge", json=WHY).json["history"][-1]["kind"] == "rejudge"


@pytest.fixture
def four_people(archive):
    """In ten rows."""
    ids = {"An": "u1", "Bình": "u2", "Chi": "u3", "Dũng": "u4"}
    counted(archive, sheet(*ids, player_ids=ids, title="ids"))
    counted(archive, sheet(*ids, title="names"))
    counted(archive, sheet("An", "Binh", "Chi", "Dung", title="typed"))


def merge(client, name, same_as):
    return client.put(f"/v1/players/{name}", json={"same_as": same_as})


def test_likely_doubles_are_merged_into_four_rows_and_undone(
    archive, four_people, run, database_url, make_client, tmp_path
):
    assert len(table(archive)) == 10
    while doubles := archive.get("/v1/players").json["doubles"]:
        assert merge(archive, doubles[0]["player"], doubles[0]["same_as"]["player_id"]).status_code == 200
    merged = [("An", 3, 9), ("Bình", 3, 6), ("Chi", 3, 3), ("Dũng", 3, 0)]
    assert table(archive) == merged
    assert {len(found(archive, player=name)) for name in ("u2", "Bình", "Binh")} == {3}
    assert table(archive, player="u2") == merged
    run("export", "-o", tmp_path / "export", url=database_url)
    run("restore", tmp_path / "export", url=(other := f"sqlite:///{tmp_path}/other.db"))
    assert table(make_client(other)) == merged
    assert merge(archive, "binh", None).json == {"player": "Binh", "player_id": None, "same_as": None}
    assert archive.delete("/v1/players/Dung").status_code == 200
    assert (len(table(archive)), found(archive, player="u2")) == (6, ["names", "ids"])
    assert audit(archive) == []
    assert run("audit", "--workers", 1, url=database_url).stdout.startswith("ok: 3 matches")


def test_merges_that_cannot_be_meant_are_refused(archive, four_people):
    assert merge(archive, "Binh", "Bình").json["same_as"] == {"player": "Bình", "player_id": None}
    assert merge(archive, "An", "An").json["same_as"]["player_id"] == "u1"
    before = archive.get("/v1/checkpoint").json
    for name, same_as, status in [
        ("Binh", "Bình", 200),
        ("Bình", "Binh", 409),
        ("Chi", "Binh", 409),
        ("Dung", "Dung", 422),
        ("Dung", "nobody", 422),
        ("no/body", "An", 404),
    ]:
        assert merge(archive, name, same_as).status_code == status, (name, same_as)
    assert archive.put("/v1/players/Binh", json={}).status_code == 422
    assert archive.get("/v1/checkpoint").json == before


def test_two_who_have_met_or_have_two_ids_are_no_doubles(archive):
    counted(archive, sheet("An", "Ân", "Nguyễn Thị Lan"))
    counted(archive, sheet("Lan", "Minh", player_ids={"Minh": "a"}))
    counted(archive, sheet("Mai", "Minh", player_ids={"Minh": "b"}))
    doubles = archive.get("/v1/players").json["doubles"]
    assert [(each["player"], each["same_as"]["player"]) for each in doubles] == [("Lan", "Nguyễn Thị Lan")]
    assert "several ids" in merge(archive, "Mai", "Minh").json["detail"]


@pytest.mark.parametrize("most", [500, 1])
def test_a_whole_name_comes_before_a_word_of_one_and_that_before_any_part(archive, most, monkeypatch):
    games = [("An", "Tết Cup"), ("Lê Văn Bình", "Tet cup 2"), ("Lan", "Season 10"), ("Trần Bính", "Season 1")]
    for title, (name, event) in zip("abcd", games, strict=True):
        store(archive, sheet(name, "Văn Tèo", title=title, event=event))
    monkeypatch.setattr(spellings, "_MOST", most)
    for filters, titles in [
        ({"player": "an"}, "a"),
        ({"player": "binh"}, "db"),
        ({"player": "Bình"}, "b"),
        ({"player": "bình le"}, "b"),
        ({"player": "van"}, "dcba"),
        ({"player": "tra"}, "d"),
        ({"player": "_"}, ""),
        ({"event": " tet  CUP"}, "a"),
        ({"event": "cup"}, "ba"),
        ({"event": "Tết"}, "a"),
        ({"event": "ason 1"}, "d"),
        ({"event": "season", "player": "la"}, "c"),
    ]:
        assert found(archive, **filters) == list(titles), filters
    assert archive.get("/v1/events").json["items"] == ["Season 1", "Season 10", "Tết Cup", "Tet cup 2"]


def test_the_list_has_a_count_and_a_way_back(archive):
    logs = "\n".join(json.dumps(sheet("An", "Bình", title=str(number))) for number in range(60))
    assert archive.post(URL, data=logs, content_type="application/x-ndjson").text.count("\n") == 60
    page, counts = archive.get("/archive?player=an").text, []
    for way in ("Stored earlier", "Stored earlier", "Stored later", "Stored later"):
        page = archive.get("/archive" + re.search(f'href="([^"]*)">{way}', page)[1].replace("&amp;", "&")).text
        counts.append(re.search(r"Matches (\S+) of 60", page)[1])
    assert (counts, "Stored later" in page) == (["26–50", "51–60", "26–50", "1–25"], False)


@pytest.mark.parametrize("newer", ["\U0001e030", "\U0001f130", "\u1c89", "\u1dc0"])
def test_what_is_stored_of_a_name_does_not_depend_on_pythons_unicode(newer):
    assert (name_key(f"ＢÌnh {newer}"), search_key(f"ＢÌnh {newer}")) == (f"bình {newer}", f"binh {newer}")


def test_a_shared_address_has_none_of_the_clients_own_data_and_leads_to_the_correction(archive):
    log = one_hand(1, meta={"secret": 1}, player_ids={"An": "secret-id"}, external_id="secret-table")
    log["hands"][0]["moves"][0]["meta"] = {"secret": 2}
    match = store(archive, log).json["id"]
    shared = archive.post(f"{URL}/{match}/share").json["url"]
    assert shared in archive.get(f"/matches/{match}").text
    as_json = archive.get(shared, headers={"Accept": "application/json"})
    assert ("secret" in as_json.text + archive.get(shared).text, as_json.json["withheld"]) == (False, True)
    for title in ("mended", "mended again"):
        match = store(archive, one_hand(1, title=title), replaces=match).json["id"]
    assert shared.rpartition("/")[2] + "/latest" in archive.get(shared).text
    assert "mended again" in archive.get(f"{shared}/latest").text
    archive.delete(f"{URL}/{match}/share")
    assert archive.get(f"{shared}/latest").status_code == 404
