"""Copies of the archive: its own file, an export and a backup."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
import requests
from sqlalchemy import update

from referee.archive.storage.schema import bodies
from tests.archive.test_audit import edit
from tests.archive.test_store import URL, store
from tests.servers import Server
from tests.support import SAMPLES, one_hand


def stored_in(run, path):
    return int(run("checkpoint", url=f"sqlite:///{path}").stdout.partition(":")[0])


def send(server, *seeds):
    assert all(requests.post(server.url + URL, json=one_hand(seed)).status_code == 201 for seed in seeds)


def by_sqlite(source, copy):
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(copy)) as target:
        live.backup(target)


def test_after_a_command_or_a_clean_stop_the_one_file_is_the_whole_archive(sqlite_url, tmp_path, run):
    with Server(sqlite_url, tmp_path, workers=2) as server:
        send(server, 1, 2)
        run("import", SAMPLES / "bomb.json")
        assert stored_in(run, shutil.copy(tmp_path / "archive.db", tmp_path / "while-serving.db")) == 3
        send(server, 3)
        server.process.terminate()
        assert server.process.wait(60) == 0
    assert [path.name for path in tmp_path.glob("archive.db*")] == ["archive.db"]
    assert stored_in(run, shutil.copy(tmp_path / "archive.db", tmp_path / "stopped.db")) == 4


@pytest.mark.parametrize("copy_it", [by_sqlite, shutil.copy])
def test_the_log_of_a_crash_is_applied_to_its_own_file_and_to_no_other(sqlite_url, tmp_path, run, copy_it):
    own, copy = tmp_path / "archive.db", tmp_path / "copy.db"
    with Server(sqlite_url, tmp_path) as server:
        send(server, 1)
        if copy_it is shutil.copy:
            run("checkpoint")
        copy_it(own, copy)
        send(server, 2, 3)
    (tmp_path / "crashed").mkdir()
    for path in tmp_path.glob("archive.db*"):
        shutil.copy(path, tmp_path / "crashed")
    assert stored_in(run, tmp_path / "crashed" / "archive.db") == 3

    shutil.copy(copy, own)
    refused = run("checkpoint")
    assert (refused.returncode, "belong to another copy" in refused.stderr) == (2, True)
    assert own.read_bytes() == copy.read_bytes()
    for path in tmp_path.glob("archive.db-*"):
        path.unlink()
    assert stored_in(run, own) == 1


def test_a_log_that_an_earlier_release_left_is_applied(tmp_path, run):
    shutil.copy(SAMPLES.parent / "tests/fixtures/release-1.1.0/archive.db", tmp_path)
    crash = """import os, sqlite3
archive = sqlite3.connect("archive.db", isolation_level=None)
archive.execute("PRAGMA journal_mode=WAL")
archive.execute("INSERT INTO api_keys VALUES ('late', ?, 'read', '2026', NULL)", ["x" * 9000])
os._exit(0)"""
    subprocess.run([sys.executable, "-c", crash], cwd=tmp_path, check=True)
    with Server(f"sqlite:///{tmp_path}/archive.db", tmp_path):
        assert "late" in run("keys", "list").stdout


@pytest.mark.parametrize("kept", [0, 100, 5000])
def test_damage_is_called_damage(run, tmp_path, kept):
    run("import", SAMPLES / "bomb.json")
    whole = (tmp_path / "archive.db").read_bytes()
    (tmp_path / "archive.db").write_bytes(whole[:kept].ljust(len(whole), b"x"))
    done = run("audit", "--workers", 1)
    assert (done.returncode, "is damaged" in done.stderr, "again" in done.stderr) == (2, True, False)


@pytest.mark.parametrize("command", [["backup"], ["export", "--output"]])
def test_a_copy_of_a_damaged_archive_fails_and_leaves_the_good_one(
    archive, database, database_url, run, tmp_path, command
):
    def copy():
        return run(*command, tmp_path / "copy", url=database_url, REFEREE_SIGNING_KEYS=str(tmp_path / "keys.json"))

    match = store(archive, one_hand(1)).json["id"]
    assert copy().returncode == 0
    good = (tmp_path / "copy").read_bytes()
    edit(database, update(bodies).values(body=b"{}"))
    failed = copy()
    assert (failed.returncode, match in failed.stderr, (tmp_path / "copy").read_bytes()) == (1, True, good)
    assert match in run("audit", "--file", tmp_path / "copy.damaged", "--workers", 1).stdout


@pytest.mark.parametrize("into", ["sqlite", "postgresql"])
def test_a_backup_keeps_everything(archive, database_url, run, tmp_path, make_client, into, request):
    old_keys, new_keys = (str(tmp_path / name) for name in ("signing-keys.json", "new-keys.json"))
    archive.put("/v1/rulesets/house-ours", json={"pass": "turn"})
    match, live = (
        store(archive, one_hand(1)).location,
        archive.post("/v1/tables?strict=true", json=one_hand(2)).location,
    )
    shared, watched = (archive.post(f"{each}/share").json["url"] for each in (match, live))
    receipt = archive.get(f"{match}/receipt").json
    key = {"Authorization": "Bearer " + run("keys", "create", "ops", url=database_url).stdout.strip()}
    assert run("backup", tmp_path / "backup", url=database_url, REFEREE_SIGNING_KEYS=old_keys).returncode == 0
    assert (tmp_path / "backup").stat().st_mode & 0o777 == 0o600
    assert run("audit", "--file", tmp_path / "backup", "--workers", 1).returncode == 0

    url = f"sqlite:///{tmp_path}/new.db" if into == "sqlite" else request.getfixturevalue("postgres").new_database()
    (stray,) = json.loads(run("jwks", REFEREE_SIGNING_KEYS=new_keys).stdout)["keys"]
    assert run("restore", tmp_path / "backup", url=url, REFEREE_SIGNING_KEYS=new_keys).returncode == 0
    restored = make_client(url, signing_keys=new_keys)
    assert (restored.get(match).status_code, restored.get(f"{match}/receipt", headers=key).json) == (401, receipt)
    for address in (match, f"{live}/log", "/v1/tables", "/v1/rulesets", f"{shared}?format=json", f"{watched}?part"):
        assert restored.get(address, headers=key).json == archive.get(address, headers=key).json
    assert restored.get("/v1/jwks").json["keys"] == [stray, *archive.get("/v1/jwks").json["keys"]]
    assert restored.get(live, headers=key).json["commitment"] != archive.get(live, headers=key).json["commitment"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda lines: lines[:-1],
        lambda lines: [*lines[:-3], *lines[-2:]],
        lambda lines: [*lines[:-2], lines[-3], *lines[-2:]],
    ],
)
def test_a_backup_that_lacks_anything_restores_nothing(run, tmp_path, spoil):
    run("import", SAMPLES / "bomb.json")
    run("keys", "create", "ops")
    run("backup", file := tmp_path / "backup")
    file.write_bytes(b"".join(spoil(file.read_bytes().splitlines(True))))
    (tmp_path / "new").mkdir()
    done = run("restore", file, url=f"sqlite:///{tmp_path}/new/archive.db")
    assert (done.returncode, "Nothing was restored" in done.stderr) == (2, True)
    assert (stored_in(run, tmp_path / "new/archive.db"), (tmp_path / "new/signing-keys.json").exists()) == (0, False)


def test_restoring_an_export_says_what_it_lacks(run, tmp_path):
    run("export", "-o", tmp_path / "export")
    assert "Earlier receipts hold only if" in run("restore", tmp_path / "export").stderr
