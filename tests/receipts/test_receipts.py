import base64
import codecs
import json
import subprocess
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from joserfc import jws
from joserfc.jwk import OctKey, OKPKey

from referee.problem import Problem
from referee.receipts.receipt import NotSigned, read_receipt
from referee.receipts.signing_keys import SigningKeys, read_keys
from tests.docs.test_examples import CLIENT
from tests.support import one_hand


def encoded(value):
    return base64.urlsafe_b64encode(json.dumps(value).encode()).decode().rstrip("=")


@pytest.fixture
def record(client):
    return client.post("/v1/matches", json=one_hand(1)).json


@pytest.fixture
def token(client, record):
    return client.get(f"/v1/matches/{record['id']}/receipt").json["receipt"]


@pytest.fixture
def keys(client):
    return read_keys(client.get("/v1/jwks").data)


def test_a_receipt_is_for_the_match_at_its_latest_entry(archive):
    record = archive.post("/v1/matches", json=one_hand(1)).json
    keys, address = read_keys(archive.get("/v1/jwks").data), f"/v1/matches/{record['id']}"
    checkpoint = archive.get("/v1/checkpoint").json["checkpoint"]
    archive.post("/v1/matches", json=one_hand(2))
    receipt = read_receipt(archive.get(f"{address}/receipt").data, keys)
    assert (receipt.match_id, receipt.digest, receipt.checkpoint) == (record["id"], record["digest"], checkpoint)
    assert (receipt.verdict, receipt.totals, receipt.void) == ("valid", record["report"]["totals"], False)
    archive.post(f"{address}/void", json={"reason": "agreed"})
    receipt = read_receipt(archive.get(f"{address}/receipt").data, keys)
    assert (receipt.void, receipt.checkpoint) == (True, archive.get("/v1/checkpoint").json["checkpoint"])
    archive.post(f"{address}/erase", json={"reason": "asked"})
    assert archive.get(f"{address}/receipt").status_code == 410


def test_a_library_in_javascript_checks_it_after_a_rotation(server, run):
    if not (CLIENT / "node_modules" / "jose").exists():
        pytest.skip("jose is not installed (npm install --prefix tests/docs/client)")
    record = requests.post(f"{server.url}/v1/matches", json=one_hand(1)).json()
    assert run("jwks", "--rotate").returncode == 0
    addresses = f"{server.url}/v1/matches/{record['id']}/receipt", f"{server.url}/v1/jwks"
    claims = json.loads(subprocess.check_output(["node", CLIENT / "receipt.js", *addresses]))
    assert (claims["match_id"], claims["totals"]) == (record["id"], record["report"]["totals"])


def test_a_shared_address_gives_the_same_receipt(client, record, token):
    shared = client.post(f"/v1/matches/{record['id']}/share").json["url"]
    for wanted in ("text/html", "application/json"):
        assert client.get(f"{shared}?format=receipt", headers={"Accept": wanted}).json == {"receipt": token}


def test_a_receipt_is_read_however_it_was_saved(token, keys):
    wrapped = "\r\n".join(textwrap.wrap(token, 60, break_on_hyphens=False))
    document = json.dumps({"receipt": token}, indent=2)
    saved = [
        f"{token}\n".encode(),
        wrapped.encode("utf-16"),
        codecs.BOM_UTF8 + document.encode(),
        f'"{token}"'.encode(),
    ]
    assert [read_receipt(data, keys) for data in saved] == [read_receipt(token.encode(), keys)] * 4


def test_no_change_to_a_letter_and_no_cut_gets_through(token, keys):
    for place, letter in enumerate(token):
        changes = (token[:place] + other + token[place + 1 :] for other in "AB_.é" if other != letter)
        for damaged in (token[:place], *changes):
            with pytest.raises((Problem, NotSigned)):
                read_receipt(damaged.encode(), keys)


def test_each_forgery_is_refused_with_its_reason(token, keys):
    header, payload, signature = token.split(".")
    claims, key_id = base64.urlsafe_b64decode(payload + "=="), keys[0].kid
    public_as_a_secret = OctKey.import_key(keys[0].as_dict()["x"])
    stranger = OKPKey.generate_key("Ed25519", auto_kid=True)
    forgeries = [
        (f"{encoded({'alg': 'none', 'kid': key_id})}.{payload}.", "not signed at all"),
        (jws.serialize_compact({"alg": "HS256", "kid": key_id}, claims, public_as_a_secret), "signed with HS256"),
        (jws.serialize_compact({"alg": "EdDSA", "kid": stranger.kid}, claims, stranger, ["EdDSA"]), "not among"),
        (jws.serialize_compact({"alg": "EdDSA", "kid": key_id}, claims, stranger, ["EdDSA"]), "does not hold"),
        (f"{header}.{encoded(json.loads(claims) | {'verdict': 'invalid'})}.{signature}", "does not hold"),
    ]
    for forged, reason in forgeries:
        with pytest.raises(NotSigned, match=reason):
            read_receipt(forged.encode(), keys)
    for odd in (["alg"], "alg", 1, {}, {"alg": "EdDSA", "kid": key_id, "crit": 1}):
        with pytest.raises(Problem, match="damaged"):
            read_receipt(f"{encoded(odd)}.{payload}.{signature}".encode(), keys)
    with pytest.raises(Problem, match="damaged"):
        read_receipt(token[:-10].encode(), keys)
    something_else = jws.serialize_compact({"alg": "EdDSA", "kid": stranger.kid}, "{}", stranger, ["EdDSA"])
    with pytest.raises(Problem, match="not a receipt for a match"):
        read_receipt(something_else.encode(), [stranger])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('{"keys": [', "not valid JSON"),
        ('{"receipt": "a.b.c"}', "not a file of keys"),
        ('{"keys": [{"kty": "oct", "k": "c2VjcmV0"}]}', "no Ed25519 key"),
        ('{"keys": [{"kty": "OKP", "crv": "Ed25519", "x": "short"}]}', "damaged"),
        ('{"keys": [null]}', "damaged"),
    ],
)
def test_a_damaged_file_of_keys(text, reason):
    with pytest.raises(Problem, match=reason):
        read_keys(text.encode())


def test_servers_that_start_together_end_with_one_key_that_only_its_owner_reads(tmp_path):
    keys = SigningKeys(tmp_path / "keys.json")
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(lambda _: keys.current().kid, range(8)))) == 1
    assert list(tmp_path.iterdir()) == [keys.path]
    assert keys.path.stat().st_mode & 0o777 == 0o600


def test_a_rotation_keeps_old_receipts_and_forgets_the_old_secret(client, record, token, run, tmp_path):
    path = tmp_path / "signing-keys.json"
    secret = json.loads(path.read_bytes())["keys"][0]["d"]
    printed = run("jwks", "--rotate").stdout
    assert json.loads(printed) == client.get("/v1/jwks").json
    assert '"d"' not in printed
    assert (secret in path.read_text(), path.stat().st_mode & 0o777) == (False, 0o600)
    newer = client.get(f"/v1/matches/{record['id']}/receipt").json["receipt"]
    old, new = read_keys(printed.encode())
    assert read_receipt(token.encode(), [old, new]) == read_receipt(newer.encode(), [new])


def _another_secret(path):
    (key,) = json.loads(path.read_bytes())["keys"]
    path.write_text(json.dumps({"keys": [key | {"d": OKPKey.generate_key("Ed25519").as_dict(private=True)["d"]}]}))


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:60]), "not valid JSON"),
        (lambda path: path.write_bytes(b""), "not valid JSON"),
        (lambda path: path.write_text(json.dumps(SigningKeys(path).public())), "no private half"),
        (lambda path: path.chmod(0o644), "Others can read it"),
        (_another_secret, "does not match its id"),
    ],
)
def test_a_spoiled_signing_key_is_neither_used_nor_replaced(spoil, reason, client, record, token, run, tmp_path):
    spoil(path := tmp_path / "signing-keys.json")
    before = path.read_bytes()
    for address in ("/v1/jwks", f"/v1/matches/{record['id']}/receipt"):
        answer = client.get(address)
        assert (answer.status_code, reason in answer.json["detail"], str(tmp_path) in answer.text) == (503, True, False)
    done = run("jwks", "--rotate")
    assert (done.returncode, reason in done.stderr, str(path) in done.stderr) == (2, True, True)
    assert path.read_bytes() == before
