import json
import subprocess
import sys
from pathlib import Path

import pytest
from sqlalchemy import Boolean, Integer, LargeBinary, delete, insert, select, text, update

from referee.archive.audits import pages as audit_pages
from referee.archive.chain import store
from referee.archive.storage.schema import (
    DERIVED,
    bodies,
    chain_head,
    entries,
    match_codes,
    match_players,
    matches,
    merges,
)
from tests.servers import free_port, wait_until
from tests.support import one_hand, sample

OF_A_MATCH = (matches, match_players, match_codes)


@pytest.fixture
def ids(archive):
    """Entries 1 to 3 store matches; 4 accepts the second."""
    logs = [one_hand(1), sample("wrong-score.json") | {"event": "e", "external_id": "x"}, one_hand(3)]
    stored = [archive.post("/v1/matches", json=log).json["id"] for log in logs]
    archive.post(f"/v1/matches/{stored[1]}/accept", json={"reason": "played through"})
    return stored


def edit(database, *statements):
    with database.writing() as connection:
        for statement in statements:
            connection.execute(statement)


def audit(client, **body):
    problems, cursor = [], {}
    while cursor is not None:
        page = client.post("/v1/audits", json=body | cursor).json
        problems += [(problem["code"], problem["seq"], problem["id"]) for problem in page["problems"]]
        cursor = page["next_cursor"] and {"cursor": page["next_cursor"]}
    return problems


def spoiled(column, value):
    if isinstance(column.type, Boolean):
        return not value
    if isinstance(column.type, Integer):
        return value + 100
    return value + b" " if isinstance(column.type, LargeBinary) else f"{value} "


@pytest.mark.parametrize("page_size", [200, 1])
def test_an_edit_to_each_stored_column_is_caught_and_named(archive, database, ids, page_size, monkeypatch):
    monkeypatch.setattr(audit_pages, "PAGE_ENTRIES", page_size)
    for table, seq in [(entries, 2), (entries, 4), (bodies, 2), (bodies, 4), *((table, 2) for table in OF_A_MATCH)]:
        with database.quick_read() as connection:
            row = connection.execute(select(table).where(table.c.seq == seq)).mappings().first()
        for column in table.c:
            changed = dict(row) | {column.name: spoiled(column, row[column.name])}
            where = [[key == values[key.name] for key in table.primary_key] for values in (row, changed)]
            edit(database, update(table).where(*where[0]).values(changed))
            assert ids[1] in [match for _, _, match in audit(archive)], column
            assert not archive.post(f"/v1/matches/{ids[1]}/audit").json["ok"], column
            edit(database, update(table).where(*where[1]).values(dict(row)))
            assert audit(archive) == []


def test_an_edit_to_a_merge_is_caught(archive, database, ids):
    archive.post("/v1/matches", json={"players": ["Binh", "X"], "hands": []})
    archive.put("/v1/players/Binh", json={"same_as": "Bình"})
    for statement in (update(merges).values(same_as="name:binh"), delete(merges)):
        edit(database, statement)
        assert [problem[:2] for problem in audit(archive)] == [("columns_changed", 6)]
        assert archive.get("/players").status_code == 200


def test_a_record_that_was_edited_is_not_shown_as_a_ruling(archive, database, ids):
    edit(database, update(bodies).where(bodies.c.seq == 1).values(body=b"{}"))
    assert archive.get(f"/v1/matches/{ids[0]}").status_code == 409
    assert "fails its audit" in archive.get(f"/matches/{ids[0]}").text


def test_a_removed_record(archive, database, ids):
    edit(database, *(delete(table).where(table.c.seq == 1) for table in (entries, bodies)))
    assert audit(archive) == [("entries_missing", 1, None), ("stray_rows", 1, ids[0])]


def test_inserted_rows(archive, database, ids):
    with database.quick_read() as connection:
        row = dict(connection.execute(select(matches).limit(1)).mappings().one())
    edit(
        database,
        insert(matches).values(row | {"seq": 99, "id": "forged"}),
        insert(match_codes).values(seq=1, code="too_low"),
    )
    assert audit(archive) == [("columns_changed", 1, ids[0]), ("stray_rows", 99, "forged")]


def test_reordered_records(archive, database, ids):
    moves = [(1, 50), (3, 1), (50, 3)]
    edit(
        database,
        *(update(t).where(t.c.seq == old).values(seq=new) for t in (entries, bodies, *DERIVED) for old, new in moves),
    )
    assert {("entry_misplaced", 1, ids[2]), ("entry_misplaced", 3, ids[0])} <= set(audit(archive))


def test_a_value_of_the_wrong_type_in_sqlite(client):
    client.post("/v1/matches", json=one_hand(1))
    edit(client.application.extensions["referee"].database, text("UPDATE matches SET verified = 2"))
    assert [code for code, *_ in audit(client)] == ["columns_changed"]


def test_only_a_checkpoint_exposes_a_cut_tail_or_a_rewritten_chain(archive, database, ids):
    checkpoint = archive.get("/v1/checkpoint").json["checkpoint"]
    archive.post("/v1/matches", json=one_hand(5))
    assert audit(archive, checkpoint=checkpoint) == []
    edit(database, *(delete(table) for table in (entries, bodies, *DERIVED)))
    assert [code for code, *_ in audit(archive)] == ["head_mismatch"]
    edit(database, update(chain_head).values(size=0, hash="0" * 64))
    for _ in range(2):
        assert audit(archive) == []
        assert audit(archive, checkpoint=checkpoint) == [("checkpoint_mismatch", 4, None)]
        for seed in range(5):
            archive.post("/v1/matches", json=one_hand(seed))


def test_a_changed_ruling_fails_no_audit_and_rejudge_mends_it(archive, run, database_url, tmp_path, monkeypatch):
    def earlier_referee(report, unworded=store.unworded):
        return unworded(report) | {"verdict": "valid", "findings": []}

    with monkeypatch.context() as patch:
        patch.setattr(store, "unworded", earlier_referee)
        match = archive.post("/v1/matches", json=sample("wrong-score.json")).location
    found = archive.post(f"{match}/audit").json
    assert (found["ok"], found["changed_rulings"][0]["differences"]) == (True, ["verdict", "findings"])
    assert not archive.post(f"{match}/rejudge", json={"reason": "a fix"}).json["verified"]
    assert archive.post(f"{match}/audit").json["changed_rulings"] == []
    (tmp_path / "export").write_text(run("export", url=database_url).stdout, "utf-8")
    assert "0 changed rulings" in run("audit", "--file", tmp_path / "export", "--workers", 1).stdout


def test_an_export_is_audited_with_no_database_and_restored_whole(
    archive, ids, run, database_url, tmp_path, make_client
):
    archive.put("/v1/rulesets/house-a", json={"pass": "turn"})
    archive.post("/v1/matches", data="An: 5\nBình: 6".encode("utf-16"), content_type="text/plain")
    key = run("keys", "create", "ops", url=database_url).stdout.strip()
    exported, checkpoint = (run(command, url=database_url).stdout for command in ("export", "checkpoint"))
    assert key not in exported
    lines, file, fresh = exported.splitlines(True), tmp_path / "export", f"sqlite:///{tmp_path}/fresh.db"
    for damaged, says in [
        (exported.replace("played through", "nothing"), ids[1]),
        ("".join(lines[:-1]), "should end at"),
        ("".join(lines[:2] + lines[3:]), "missing"),
        ("".join([*lines[:3], "{\n", *lines[3:]]), "Line 4"),
    ]:
        file.write_text(damaged, "utf-8")
        done = run("audit", "--file", file, "--workers", 1, url="no database")
        assert (done.returncode, says in done.stdout) == (1, True)
        assert "Nothing was restored" in run("restore", file, url=fresh).stderr
    file.write_text(exported, "utf-8")
    assert run("audit", "--file", file, "--checkpoint", checkpoint, url="no database").returncode == 0
    assert [run("restore", file, url=fresh).returncode for _ in range(2)] == [0, 2]
    assert run("export", url=fresh).stdout == exported
    assert audit(make_client(fresh), checkpoint=checkpoint) == []


def test_one_worker_several_and_a_dask_cluster_agree(run, sqlite_url, client, tmp_path):
    logs = (json.dumps({"players": ["A", "B"], "hands": [{"places": ["A"]}], "title": str(n)}) for n in range(650))
    (tmp_path / "logs.ndjson").write_text("\n".join(logs))
    run("import", tmp_path / "logs.ndjson")
    edit(
        client.application.extensions["referee"].database, update(matches).where(matches.c.seq == 555).values(void=True)
    )
    dask, address = Path(sys.executable).with_name("dask"), f"tcp://127.0.0.1:{free_port()}"
    local = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    worker = ["worker", address, "--host", "127.0.0.1", "--nthreads", "1", "--no-nanny", *local]
    with (tmp_path / "dask.log").open("w") as log:
        commands = (["scheduler", "--host", address, *local], worker, worker)
        cluster = [subprocess.Popen([dask, *command], cwd=tmp_path, stderr=log) for command in commands]
    try:
        wait_until(lambda: (tmp_path / "dask.log").read_text().count("Registered to") == 2, "two Dask workers")
        audits = [run("audit", *options) for options in (["--workers", 1], ["--workers", 2], ["--scheduler", address])]
    finally:
        for process in cluster:
            process.kill()
            process.wait()
    assert {(done.returncode, done.stdout) for done in audits} == {(1, audits[0].stdout)}
    assert "entry 555" in audits[0].stdout and "650 matches checked, 1 problems" in audits[0].stdout
