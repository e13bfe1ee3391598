import re

import pytest

from referee.archive.access import keys
from tests.support import one_hand

SCOPES = {
    "admin": [
        *("GET /audit", "GET /v1/matches/<id>/erase", "POST /v1/repayments", "POST /v1/repayments/<id>/void"),
        "POST /v1/matches/<id>/void",
        "POST /v1/matches/<id>/accept",
        "POST /v1/matches/<id>/rejudge",
        "POST /v1/matches/<id>/erase",
        "PUT /v1/players/<path:name>",
        "DELETE /v1/players/<path:name>",
        "POST /v1/audits",
        "PUT /v1/rulesets/<name>",
    ],
    "write": [
        "POST /v1/matches",
        "POST /v1/matches/<id>/share",
        "DELETE /v1/matches/<id>/share",
        "GET /matches/<id>/correct",
        *(f"POST /v1/tables{path}" for path in ("", "/<id>/moves", "/<id>/hands", "/<id>/close", "/<id>/reopen")),
        *(f"DELETE /v1/tables/<id>{path}" for path in ("", "/moves/last", "/hands/<hand_number:n>", "/share")),
        *(f"PUT /v1/tables/<id>{path}" for path in ("/log", "/hands/<hand_number:n>")),
        "POST /v1/tables/<id>/share",
        *(f"{method} /v1/tables/<id>/seats/<path:name>" for method in ("POST", "DELETE")),
        "POST /tables/<id>/pen",
    ],
    "read": [
        *(
            f"GET /v1/{path}"
            for path in (
                "matches",
                "matches/<id>",
                "matches/<id>/source",
                "matches/<id>/transcript",
                "matches/<id>/workbook",
                "matches/<id>/receipt",
                "deals",
                "checkpoint",
                "standings",
                "players",
                "events",
                "tables",
                "tables/<id>",
                "tables/<id>/log",
                "tables/<id>/report",
            )
        ),
        *(
            "POST /v1/matches/<id>/audit",
            "GET /metrics",
            "GET /tables/<id>/scoring",
            "GET /archive",
            "GET /standings",
            "GET /balances",
            "GET /v1/balances",
            "GET /v1/repayments",
            "GET /players",
            "GET /deals",
            "GET /matches/<id>",
        ),
    ],
    None: [
        *(
            f"GET /v1/{path}"
            for path in ("rules", "rulesets", "rulesets/<name>", "jwks", "openapi.json", "schemas/<name>")
        ),
        *(
            f"GET /{path}"
            for path in (
                "",
                "docs",
                "docs/<name>",
                "healthz",
                "record",
                "sheet",
                "beats",
                "our-rules",
                "who-pays",
                "who-pays/answer",
                "sign-in",
                "sign-in/<token>",
                "shared/<token>",
                "shared/<token>/latest",
                "watch/<token>",
                "static/<path:filename>",
            )
        ),
        *(f"POST /{path}" for path in ("v1/validations", "v1/rulings", "v1/conversions", "v1/workbooks")),
        *(
            f"POST /{path}"
            for path in (
                "ruling",
                "text",
                "transcript",
                *("stake", "scoring", "workbook", "evening", "evening/link", "evening/file", "evening/workbook"),
                "sign-in",
                "sign-out",
                "qr",
                "unpacked",
                "receipt",
                "sign-in/<token>",
            )
        ),
    ],
}


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


def make_keys(client, **scopes):
    with client.application.extensions["referee"].database.writing() as connection:
        return {name: keys.create(connection, name, scope) for name, scope in scopes.items()}


def revoke(client, name):
    with client.application.extensions["referee"].database.writing() as connection:
        keys.revoke(connection, name)


def test_every_route_refuses_a_missing_revoked_or_weaker_key(archive):
    rules = archive.application.url_map.iter_rules()
    routes = {f"{method} {rule.rule}" for rule in rules for method in rule.methods - {"HEAD", "OPTIONS"}}
    assert routes == {route for listed in SCOPES.values() for route in listed}
    match = archive.post("/v1/matches", json=one_hand(1)).json["id"]
    made = make_keys(archive, read="read", write="write", admin="admin", gone="admin")
    revoke(archive, "gone")
    for needed, listed in SCOPES.items():
        for method, path in map(str.split, listed):

            def status(headers, method=method, path=path):
                path = re.sub("<.*?>", match, re.sub("<hand_number:n>", "1", path))
                return archive.open(path, method=method, headers=headers).status_code

            if needed is None:
                assert status({}) != 401, path
                continue
            unknown = [
                {},
                bearer(made["gone"]),
                bearer("tlr_x"),
                bearer(""),
                {"Authorization": f"Basic {made['admin']}"},
            ]
            assert set(map(status, unknown)) == {401}, path
            for scope in keys.SCOPES:
                weaker = keys.SCOPES.index(scope) < keys.SCOPES.index(needed)
                assert (
                    status(bearer(made[scope])) == 403 if weaker else status(bearer(made[scope])) not in (401, 403)
                ), path


def test_revoking_the_last_key_does_not_open_the_service(make_client, sqlite_url):
    make_keys(first := make_client(sqlite_url), only="admin")
    revoke(first, "only")
    assert make_client(sqlite_url).get("/v1/matches").status_code == 401


def test_only_its_own_key_or_an_admin_replaces_a_match(client):
    made = make_keys(client, one="write", other="write", boss="admin")
    match = client.post("/v1/matches", json=one_hand(1), headers=bearer(made["one"])).json
    assert match["history"][0]["key_name"] == "one"
    for seed, (name, status) in enumerate([("other", 403), ("one", 201), ("boss", 201)], 2):
        response = client.post(f"/v1/matches?replaces={match['id']}", json=one_hand(seed), headers=bearer(made[name]))
        assert response.status_code == status
        match = response.json if status == 201 else match


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "127.0.0.1:8000", "Origin": "http://127.0.0.1:8000"}, 201),
        ({"Host": "[::1]:8000"}, 201),
        ({"Host": "club.example"}, 403),
        ({"Host": "localhost.club.example"}, 403),
        ({"X-Forwarded-For": "192.0.2.1"}, 403),
        ({"Origin": "https://club.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_without_keys_only_this_machines_own_pages_may_write(client, headers, status):
    assert client.post("/v1/matches", json=one_hand(1), headers=headers).status_code == status


def test_a_session_needs_its_token_and_ends_with_its_key(client):
    key = make_keys(client, host="admin")["host"]
    assert client.post("/sign-in", data={"key": key}, headers={"Origin": "https://club.example"}).status_code == 403
    signed_in = client.post("/sign-in?next=//club.example", data={"key": key})
    assert (signed_in.location, key in signed_in.headers["Set-Cookie"]) == ("/archive", False)
    token = re.search('data-csrf="(.*?)"', client.get("/archive").text)[1]
    assert client.post("/v1/matches", json=one_hand(1)).status_code == 403
    assert client.post("/v1/matches", json=one_hand(1), headers={"X-CSRF-Token": token}).status_code == 201
    revoke(client, "host")
    assert client.get("/v1/matches").status_code == 401


def test_a_shared_address_shows_one_match_until_it_is_withdrawn(archive):
    headers = bearer(make_keys(archive, secretary="write")["secretary"])
    match = archive.post("/v1/matches", json=one_hand(1, title="The final"), headers=headers).json["id"]
    url = archive.post(f"/v1/matches/{match}/share", headers=headers).json["url"]
    page, record = archive.get(url).text, archive.get(url, headers={"Accept": "application/json"})
    assert "The final" in page and record.json["id"] == match
    assert "secretary" not in page + record.text
    archive.delete(f"/v1/matches/{match}/share", headers=headers)
    assert archive.get(url).status_code == 404


def test_rate_limit(make_client, sqlite_url):
    client = make_client(sqlite_url, rate_limit="2/hour")
    answers = [client.get("/v1/rulesets/casual") for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert 0 < int(answers[2].headers["Retry-After"]) <= 3601
    assert client.get("/healthz").status_code == 200


def test_cors_is_off_unless_set(make_client, sqlite_url):
    def allowed(client, origin):
        return client.get("/v1/rulesets", headers={"Origin": origin}).headers.get("Access-Control-Allow-Origin")

    client = make_client(sqlite_url, cors_origins="https://club.example")
    assert allowed(client, "https://club.example") == "https://club.example"
    assert allowed(client, "https://clubXexample") is None
    assert allowed(make_client(sqlite_url), "https://club.example") is None


def test_behind_a_proxy_addresses_are_the_public_ones(make_client, sqlite_url):
    client = make_client(sqlite_url, proxies="1")
    headers = bearer(make_keys(client, host="write")["host"]) | {
        "X-Forwarded-Proto": "https",
        "X-Forwarded-Host": "club.example",
    }
    match = client.post("/v1/matches", json=one_hand(1), headers=headers).json["id"]
    assert (
        client.post(f"/v1/matches/{match}/share", headers=headers)
        .json["url"]
        .startswith("https://club.example/shared/")
    )
