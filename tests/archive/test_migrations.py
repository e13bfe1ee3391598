import json
import shutil

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from referee.archive.storage.schema import metadata
from referee.archive.upgrade import upgrade
from referee.problem import Problem
from tests.support import ROOT

RELEASES = sorted((ROOT / "tests" / "fixtures").glob("release-*"))


@pytest.mark.filterwarnings("ignore:.*expression-based index")
def test_the_migrations_make_the_tables_that_the_code_uses(database):
    with database.quick_read() as connection:
        differences = compare_metadata(MigrationContext.configure(connection), metadata)
    # Alembic cannot compare an index on an expression.
    assert [difference for difference in differences if "matches_by_date" not in str(difference)] == []


def test_a_database_from_a_newer_release_is_left_alone(database):
    with database.writing() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(Problem, match="newer release"):
        upgrade(database)


def opens_whole(client, release, headers):
    expected = json.loads((release / "expected.json").read_bytes())
    audit = client.post("/v1/audits", json={"checkpoint": expected["checkpoint"]}, headers=headers).json
    assert (audit["ok"], audit["checked"]) == (True, len(expected["matches"]))
    for match, was in expected["matches"].items():
        record = client.get(f"/v1/matches/{match}", headers=headers).json
        codes = [finding["code"] for finding in record["report"]["findings"] if finding["message"]]
        assert [record["digest"], record["void"], record["accepted"], codes] == was
        assert client.get(f"/matches/{match}", headers=headers).status_code == 200
        if not record["void"]:
            again = client.post("/v1/matches", json=record["log"], headers=headers).json
            assert (again["id"], again["duplicate"]) == (match, True)
            source = client.get(f"/v1/matches/{match}/source", headers=headers)
            if source.mimetype == "text/plain":
                ruleset = record["log"]["ruleset"]
                rules = {"ruleset": ruleset if isinstance(ruleset, str) else json.dumps(ruleset)}
                sent = {"data": source.data, "content_type": "text/plain", "query_string": rules | {"confirm": True}}
                again = client.post("/v1/matches", **sent, headers=headers).json
                assert (again["id"], again["duplicate"]) == (match, True)
    for match in expected.get("erased", ()):
        assert client.get(f"/v1/matches/{match}", headers=headers).status_code == 410
    rows = zip(client.get("/v1/standings", headers=headers).json["items"], expected["standings"]["items"], strict=True)
    assert all(row.items() >= was.items() for row, was in rows)
    if "balances" in expected:
        assert client.get("/v1/balances", headers=headers).json == expected["balances"]


def serves_as_it_did(client, release):
    """With its keys, shared addresses and live tables, which an export lacks."""
    expected = json.loads((release / "expected.json").read_bytes())
    headers = {"Authorization": f"Bearer {expected['test_key']}"}
    opens_whole(client, release, headers)
    assert client.get(expected["shared"]).status_code == 200
    for table, was in expected.get("tables", {}).items():
        assert client.get(f"/v1/tables/{table}", headers=headers).json["version"] == was["version"]
        assert client.get(f"/v1/tables/{table}/log", headers=headers).json == was["log"]
        for token, cards in was.get("seats", {}).items():
            assert (
                client.get(f"/v1/tables/{table}", headers={"Authorization": f"Bearer {token}"}).json["cards"] == cards
            )


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_each_releases_database_opens_whole(release, make_client, tmp_path):
    shutil.copy(release / "archive.db", tmp_path / "old.db")
    serves_as_it_did(make_client(f"sqlite:///{tmp_path}/old.db"), release)


@pytest.mark.parametrize(
    "release", [r for r in RELEASES if (r / "referee.backup").exists()], ids=lambda path: path.name
)
def test_each_releases_backup_restores_whole(release, run, database_url, make_client):
    assert run("restore", release / "referee.backup", url=database_url).returncode == 0
    serves_as_it_did(make_client(database_url), release)


@pytest.mark.parametrize("release", [r for r in RELEASES if (r / "receipt.json").exists()], ids=lambda path: path.name)
def test_each_releases_signing_keys_and_receipt_still_hold(release, run, tmp_path):
    shutil.copy(release / "signing-keys.json", tmp_path)
    (tmp_path / "signing-keys.json").chmod(0o600)
    files = release / "receipt.json", "--keys", "-", "--file", release / "export.ndjson"
    done = run("verify", *files, stdin=run("jwks").stdout)
    assert (done.returncode, "Voided on" in done.stdout) == (0, True)


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_each_releases_export_restores_whole(release, run, database_url, make_client):
    assert run("restore", release / "export.ndjson", url=database_url).returncode == 0
    opens_whole(make_client(database_url), release, {})
