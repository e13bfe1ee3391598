"""A player holds the receipt of the second of three matches, and is given an export later."""

import json

import pytest

from referee.archive.chain.entries import GENESIS, sha256
from referee.archive.export import export_lines
from tests.support import one_hand

WHY = {"reason": "agreed \x1b[2J"}


@pytest.fixture
def match(client, tmp_path):
    ids = [client.post("/v1/matches", json=one_hand(seed)).json["id"] for seed in range(3)]
    (tmp_path / "receipt.json").write_bytes(client.get(f"/v1/matches/{ids[1]}/receipt").data)
    (tmp_path / "keys.json").write_bytes(client.get("/v1/jwks").data)
    return ids[1]


@pytest.fixture
def verify(client, match, run, tmp_path):
    def with_export(change=lambda items: items, *options):
        with client.application.extensions["referee"].database.snapshot() as connection:
            items = change([json.loads(line) for line in export_lines(connection, [])])
        (tmp_path / "export.ndjson").write_text("".join(json.dumps(item) + "\n" for item in items))
        files = tmp_path / "receipt.json", "--keys", tmp_path / "keys.json", "--file", tmp_path / "export.ndjson"
        done = run("verify", *files, *options, url="not a database")
        assert (done.stderr, "\x1b" in done.stdout) == ("", False)
        return done.returncode, done.stdout

    return with_export


def mended(items):
    """With every hash made anew, as an operator could."""
    previous = GENESIS
    for seq, item in enumerate(items[1:], 1):
        body_hash = sha256(bytes.fromhex(item["salt"]) + item["body"].encode())
        header = json.loads(item["entry"]) | {"seq": seq, "previous_hash": previous, "body_hash": body_hash}
        item["entry"] = json.dumps(header, separators=(",", ":"))
        previous = item["hash"] = sha256(item["entry"].encode())
    items[0]["checkpoint"] = f"{len(items) - 1}:{previous}"
    return items


def forged(items, seq):
    items[seq]["body"] = items[seq]["body"].replace('"verdict":"valid"', '"verdict":"invalid"')
    return items


def test_the_signature_alone(match, run, tmp_path):
    receipt, keys = tmp_path / "receipt.json", tmp_path / "keys.json"
    done = run("verify", receipt, "--keys", keys, url="not a database")
    assert (done.returncode, match in done.stdout, "valid: An " in done.stdout) == (0, True, True)
    assert done.stdout.startswith("! Only the signature is checked.")
    swapped = run("verify", keys, "--keys", receipt)
    assert (swapped.returncode, swapped.stderr.startswith(f"{receipt}: This is not a file of keys")) == (2, True)
    others = run("jwks", REFEREE_SIGNING_KEYS=str(tmp_path / "other.json")).stdout
    done = run("verify", receipt, "--keys", "-", stdin=others)
    assert (done.returncode, done.stdout) == (1, "✗ The key that this receipt names is not among these keys.\n")


@pytest.mark.parametrize(
    ("change", "status", "told"),
    [
        (lambda items: items, 0, "no later change"),
        (lambda items: forged(items, 2), 1, "has been rewritten"),
        (lambda items: mended(forged(items, 2)), 1, "In the export: invalid"),
        (lambda items: mended(forged(items, 1)), 1, "has been rewritten"),
        (lambda items: mended([*items[:2], items[3]]), 1, "has been rewritten"),
        (lambda items: [*items[:2], items[3]], 1, "missing from the chain"),
        (lambda items: [*items[:2], items[2] | {"salt": "", "body": ""}, items[3]], 1, "has been rewritten"),
        (lambda items: [*items, forged(json.loads(json.dumps(items)), 2)[2]], 1, "has been rewritten"),
        (lambda items: forged(items, 1), 1, "stored before it has been changed"),
        (lambda items: [items[0], *items[2:]], 1, "stored before it has been changed"),
        (lambda items: mended(items[:2]), 1, "older than the receipt, or the archive has been cut"),
        (lambda items: items[:2], 1, "damaged or cut short"),
        (lambda items: items[:3], 0, "damaged elsewhere"),
        (lambda items: forged(items, 3), 0, "damaged elsewhere"),
    ],
)
def test_what_the_operator_did_to_the_export(verify, change, status, told):
    code, printed = verify(change)
    assert (code, told in printed) == (status, True), printed


def test_a_match_that_was_corrected_since_is_still_held(client, match, verify):
    correction = client.post("/v1/matches", json=one_hand(9), query_string=WHY | {"replaces": match}).json["id"]
    code, printed = verify()
    assert (code, "! Corrected on 20" in printed, f"Match {correction} corrects it" in printed) == (0, True, True)
    assert "Chữ ký" in verify(lambda items: items, "--lang", "vi")[1]


def test_erasing_the_match_shows_and_erasing_another_does_no_harm(client, match, verify):
    first = client.get("/v1/matches").json["items"][-1]["id"]
    client.post(f"/v1/matches/{first}/erase", json=WHY)
    assert verify()[0] == 0
    client.post(f"/v1/matches/{match}/erase", json=WHY)
    code, printed = verify()
    assert (code, "has been erased" in printed, "The reason given: “agreed" in printed) == (1, True, True)


def test_a_spoiled_copy_of_an_honest_export_blames_nobody(client, match, verify):
    client.post(f"/v1/matches/{client.get('/v1/matches').json['items'][-1]['id']}/erase", json=WHY)
    for spoil in (lambda items: items[:-1], lambda items: [*items[:2], "a broken line", *items[3:]], lambda x: x + x):
        code, printed = verify(spoil)
        assert (code, "damaged or cut short" in printed) == (1, True), printed
    assert "has been rewritten" in verify(lambda items: [*forged(items, 2), "a broken line"])[1]


def richer(record):
    record["report"]["totals"]["An"] += 1


def replayed_otherwise(record):
    record["log"]["hands"][0]["moves"].pop()


@pytest.mark.parametrize(
    ("change", "status", "told"),
    [
        (lambda record: None, 0, "has the log and the result that were signed"),
        (lambda record: record["log"], 0, "This is the log that was signed"),
        (richer, 1, "not what was signed"),
        (replayed_otherwise, 1, "not what was signed"),
        (lambda record: record | {"void": True}, 1, "not what was signed"),
        (lambda record: record | {"id": "0" * 32}, 1, "another match"),
        (lambda record: record | {"history": 1}, 2, "neither an export nor"),
    ],
)
def test_a_receipt_against_the_matchs_own_json(client, match, run, tmp_path, change, status, told):
    record = client.get(client.post(f"/v1/matches/{match}/share").json["url"] + "?format=json").json
    (tmp_path / "record.json").write_text(json.dumps(change(record) or record, indent=1), "utf-16")
    done = run(
        "verify", tmp_path / "receipt.json", "--keys", tmp_path / "keys.json", "--file", tmp_path / "record.json"
    )
    assert (done.returncode, told in done.stdout + done.stderr) == (status, True)


def test_an_incomplete_key_is_passed_over_and_a_key_may_be_labelled_with_its_curve(match, run, tmp_path):
    (key,) = json.loads((tmp_path / "keys.json").read_bytes())["keys"]
    keys = {"keys": [{"kty": "OKP", "crv": "Ed25519"}, {"use": "sig"}, key | {"alg": "Ed25519"}]}
    assert run("verify", tmp_path / "receipt.json", "--keys", "-", stdin=json.dumps(keys)).returncode == 0


def test_the_service_says_what_has_become_of_a_receipt_but_not_why(client, match, tmp_path):
    def told(route="/receipt"):
        return client.post(route, data=(tmp_path / "receipt.json").read_bytes(), content_type="text/plain").json["html"]

    assert told() == told("/ruling") and "This receipt holds." in told()
    client.post(f"/v1/matches/{match}/void", json=WHY)
    assert ("Voided on" in told(), "agreed" in told()) == (True, False)
    client.post(f"/v1/matches/{match}/erase", json=WHY)
    assert "has been erased" in told()
