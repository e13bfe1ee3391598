import json

import pytest
import requests
from sqlalchemy import delete, text

from referee.archive.storage.database import Database
from referee.archive.storage.schema import bodies
from tests.archive.test_audit import audit, edit
from tests.archive.test_club import WHY, counted, merge, sheet, table
from tests.archive.test_store import URL, store
from tests.support import one_hand

NAME = "Zébulon Quách"


def traces(files):
    held = b"".join(path.read_bytes() for path in files).lower()
    return [word for word in (b"bulon", b"zq-77") if word in held]


@pytest.fixture
def files(database, tmp_path, request):
    """Those of SQLite, or those of PostgreSQL's tables and indexes."""

    def listed():
        if database.is_sqlite:
            return list(tmp_path.glob("archive.db*"))
        with database.quick_read() as connection:
            connection.execute(text("CHECKPOINT"))
            ours = "SELECT pg_relation_filepath(oid) FROM pg_class WHERE oid >= 16384"
            return [
                request.getfixturevalue("postgres").folder / "data" / path for path in connection.scalars(text(ours))
            ]

    return listed


def test_an_erased_name_is_in_no_file_and_the_chain_holds(archive, files, run, database_url, tmp_path, make_client):
    kept = counted(archive, sheet("An", "Zed"))
    first = counted(archive, sheet(NAME, "An", player_ids={NAME: "zq-77"}))
    assert [merge(archive, "Zed", same_as).status_code for same_as in (NAME, None)] == [200] * 2
    live = archive.post("/v1/tables", json=sheet("An", NAME, player_ids={NAME: "zq-77"})).json["id"]
    match = archive.post(f"/v1/tables/{live}/close?replaces={first}&reason=Zebulon+won").json["id"]
    url, checkpoint = archive.post(f"{URL}/{match}/share").json["url"], archive.get("/v1/checkpoint").json["checkpoint"]
    assert traces(files()) == [b"bulon", b"zq-77"]

    erased = archive.post(f"{URL}/{match}/erase", json={"reason": "ZEBULON (zq-77) asked"}).json
    assert erased == {"erased": [match, first], "still_named": [{"player": "An", "matches": 1, "tables": 0}]}
    assert traces(files()) == []
    gone = [url, f"/matches/{match}", *(f"{URL}/{each}" for each in (first, match, f"{match}/source"))]
    assert {archive.get(address).status_code for address in gone} == {410}
    assert archive.post(f"{URL}/{match}/void", json=WHY).status_code == 410
    assert [item["id"] for item in archive.get(URL).json["items"]] == [kept]
    assert (audit(archive, checkpoint=checkpoint), archive.post(f"{URL}/{match}/audit").json["ok"]) == ([], True)

    head = archive.get("/v1/checkpoint").json
    assert archive.post(f"{URL}/{match}/erase", json=WHY).status_code == 200
    assert archive.get("/v1/checkpoint").json == head
    export, other = tmp_path / "export", f"sqlite:///{tmp_path}/other.db"
    run("export", "-o", export, url=database_url)
    assert (traces([export]), "… (…-…) asked" in export.read_text("utf-8")) == ([], True)
    assert run("audit", "--file", export, "--checkpoint", checkpoint, "--workers", 1).stdout.startswith("ok: 1 matches")
    assert run("restore", export, url=other).returncode == 0
    restored = make_client(other)
    assert (restored.get(f"{URL}/{match}").status_code, table(restored)) == (410, table(archive))


def test_a_body_that_is_missing_with_no_erase_fails(archive, database, run, database_url, tmp_path):
    first, second = (store(archive, one_hand(seed)).json["id"] for seed in range(2))
    archive.post(f"{URL}/{first}/erase", json=WHY)
    edit(database, delete(bodies).where(bodies.c.seq == 2))
    assert (audit(archive), archive.get(f"{URL}/{second}").status_code) == ([("body_changed", 2, second)], 409)
    run("export", "-o", tmp_path / "export", url=database_url)
    assert second in run("audit", "--file", tmp_path / "export.damaged", "--workers", 1).stdout
    assert (
        "Nothing was restored"
        in run("restore", tmp_path / "export.damaged", url=f"sqlite:///{tmp_path}/other.db").stderr
    )


def test_erasing_the_old_version_leaves_its_correction(client):
    first = store(client, sheet(NAME, "An")).json["id"]
    second = store(client, sheet("A guest", "An"), replaces=first).json["id"]
    assert client.post(f"{URL}/{first}/erase", json=WHY).json["erased"] == [first]
    assert client.get(f"/matches/{second}").status_code == 200


def test_the_command_erases_a_person_while_a_server_runs(server, run, tmp_path):
    logs = [sheet("An", NAME if number % 3 else "Chi", title=str(number)) for number in range(300)]
    sent = {"data": "\n".join(map(json.dumps, logs)), "headers": {"Content-Type": "application/x-ndjson"}}
    requests.post(f"{server.url}{URL}", **sent)
    requests.post(f"{server.url}/v1/tables", json=sheet(NAME, "Chi"))
    assert run("erase", "--player", "Zébulon", "--reason", "asked", "--yes").returncode == 2
    asked = run("erase", "--player", NAME, "--reason", "asked", stdin="n\n")
    assert ("Matches: 200. Live tables: 1." in asked.stderr, traces(tmp_path.glob("archive.db*"))) == (True, [b"bulon"])
    done = run("erase", "--player", NAME.upper(), "--reason", "asked", stdin="y\n")
    assert (done.stdout.count(" erased\n"), traces(tmp_path.glob("archive.db*"))) == (200, [])
    assert run("audit", "--workers", 1).stdout.startswith("ok: 100 matches")


def test_an_erase_that_a_reader_keeps_from_the_files_says_so(client, tmp_path):
    match, database = store(client, sheet(NAME, "An")).json["id"], client.application.extensions["referee"].database
    with database.snapshot() as connection:
        connection.scalar(text("SELECT count(*) FROM bodies"))
        refused = client.post(f"{URL}/{match}/erase", json=WHY)
    assert (refused.status_code, "traces remain" in refused.json["detail"]) == (503, True)
    assert client.post(f"{URL}/{match}/erase", json=WHY).status_code == 200
    assert traces(tmp_path.glob("archive.db*")) == []


def erase_player(run, url, player):
    return run("erase", "--player", player, "--reason", "asked", "--yes", url=url)


def test_the_same_command_finishes_an_erasure_that_left_traces(database, database_url, archive, files, run, request):
    store(archive, sheet(NAME, "An"))
    if database.is_sqlite:
        in_the_way = archive.application.extensions["referee"].database
        with in_the_way.snapshot() as connection:
            connection.scalar(text("SELECT count(*) FROM bodies"))
            assert archive.post(f"{URL}/{archive.get(URL).json['items'][0]['id']}/erase", json=WHY).status_code == 503
    else:
        elsewhere = Database(request.getfixturevalue("postgres").new_database())
        with elsewhere.writing() as connection:
            connection.execute(text("CREATE TABLE unfinished ()"))
            assert "traces remain" in erase_player(run, database_url, NAME).stderr
        elsewhere.close()
    assert (erase_player(run, database_url, NAME).returncode, traces(files())) == (0, [])
    assert erase_player(run, database_url, NAME).returncode == 2


def test_a_role_that_cannot_rewrite_the_tables_is_told_so(postgres, run):
    url = postgres.new_database()
    run("import", "-", stdin=json.dumps(sheet(NAME, "An")), url=url)
    owner = Database(url)
    with owner.writing() as connection:
        connection.execute(text("CREATE ROLE clerk LOGIN; GRANT ALL ON ALL TABLES IN SCHEMA public TO clerk"))
    owner.close()
    refused = erase_player(run, url.replace("referee@", "clerk@"), NAME)
    assert (refused.returncode, "traces remain" in refused.stderr, "owner" in refused.stderr) == (2, True, True)
    assert erase_player(run, url, NAME).returncode == 0


@pytest.mark.parametrize("known_as", ["zq-77", "Zed"])
def test_a_player_is_found_at_a_table_by_an_id_or_a_merged_name(archive, database_url, files, run, known_as):
    log = sheet(NAME, "An", player_ids={NAME: "zq-77"})
    assert [store(archive, each).status_code for each in (log, sheet("Zed", "An"))] == [201, 201]
    merge(archive, "Zed", "zq-77")
    watched = archive.post(f"{archive.post('/v1/tables', json=log).location}/share").json["url"]
    others = archive.post("/v1/tables", json=sheet("An", "Chi")).location
    assert "The merge of Zed and Zébulon" in erase_player(run, database_url, known_as).stderr
    assert (archive.get(watched).status_code, archive.get(others).status_code, traces(files())) == (404, 200, [])


def test_a_table_keeps_its_game_and_loses_a_name_that_was_changed(archive, database_url, files, run, make_client):
    live = archive.post("/v1/tables", json={"players": [NAME, "An"], "hands": [{}]}).location
    archive.post(f"{live}/moves", json={"player": NAME, "cards": "3S"})
    renamed = {"players": ["Guest", "An"], "hands": [{"moves": [{"player": "Guest", "cards": ["3S"]}]}]}
    archive.put(f"{live}/log", json=renamed)
    assert (erase_player(run, database_url, NAME).returncode, traces(files())) == (0, [])
    anew = make_client(database_url)
    assert (anew.get(f"{live}/log").json, anew.put(f"{live}/log?after=1", json=renamed).status_code) == (renamed, 200)
    assert anew.post(f"{live}/moves?after=2", json={"player": "An", "cards": "5S"}).json["version"] == 3


def test_a_player_with_other_matches_keeps_their_merges(archive):
    first, *_others = (counted(archive, sheet(name, "An")) for name in ("Bình", "Binh", "Bin"))
    assert [merge(archive, name, "Bình").status_code for name in ("Binh", "Bin")] == [200, 200]
    assert archive.get(f"{URL}/{first}/erase").json["merges"] == []
    named = archive.post(f"{URL}/{first}/erase", json=WHY).json["still_named"]
    assert named[1] == {"player": "Bình", "matches": 0, "tables": 0, "merged_or_repaid": True}
    assert [count for _name, count, _points in table(archive)] == [2, 2]
    assert (merge(archive, "Bin", None).status_code, len(table(archive))) == (200, 3)


def test_a_match_that_was_only_made_equal_to_the_erased_one_stays(archive):
    ours = store(archive, sheet(NAME, "An")).json["id"]
    theirs = store(archive, sheet("Chi", "Dũng")).json["id"]
    assert store(archive, sheet(NAME, "An"), replaces=theirs).json["id"] == ours
    assert [each["id"] for each in archive.get(f"{URL}/{ours}/erase").json["matches"]] == [ours]
    assert [archive.post(f"{URL}/{ours}/erase", json=WHY).json["erased"] for _again in range(2)] == [[ours]] * 2
    assert archive.get(f"{URL}/{theirs}").json["log"]["players"] == ["Chi", "Dũng"]
