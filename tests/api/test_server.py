"""`referee serve`, over real connections."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
import requests

from referee import limits
from referee.archive.access.keys import secret_hash
from tests.servers import Server, wait_until
from tests.support import SAMPLES, one_hand


@pytest.mark.parametrize(
    ("media_type", "limit"), [("text/plain", limits.LOG_BYTES), ("application/x-ndjson", limits.BATCH_BYTES)]
)
def test_a_chunked_body_is_whole_at_the_limit_and_refused_past_it(server, media_type, limit):
    log = json.dumps(one_hand(1)).encode()
    padding = (b" " * 65535 + b"\n") * (limit // 65536)
    for extra, status in ((0, 200), (1, 413)):
        chunks = iter([padding[len(log) - extra :], log])
        response = requests.post(f"{server.url}/v1/validations", data=chunks, headers={"Content-Type": media_type})
        assert (response.status_code, response.json().get("verdict")) == (status, "valid" if status == 200 else None)


def test_samples_get_the_same_rulings_and_outlast_a_restart(server, run):
    paths = sorted([*SAMPLES.glob("*.json"), *SAMPLES.glob("*.txt")])
    stored = [
        requests.post(f"{server.url}/v1/matches?confirm=true", files={"file": path.read_bytes()}).json()
        for path in paths
    ]
    server.kill()
    with server:
        reports = [requests.get(f"{server.url}/v1/matches/{record['id']}").json()["report"] for record in stored]
    assert reports == [json.loads(line) for line in run("check", "--json", "--confirm", *paths).stdout.splitlines()]


def test_logs_and_metrics_cover_all_workers_and_hold_no_secret(sqlite_url, tmp_path, run):
    key = run("keys", "create", "ops", "--scope", "admin").stdout.strip()
    headers = {"Authorization": f"Bearer {key}"}
    with Server(sqlite_url, tmp_path, workers=2) as server:
        for seed in range(10):
            stored = requests.post(
                f"{server.url}/v1/matches", json=one_hand(seed), headers=headers | {"X-Request-ID": f"try-{seed}"}
            )
        assert stored.headers["X-Request-ID"] == "try-9"
        url = requests.post(f"{server.url}{stored.headers['Location']}/share", headers=headers).json()["url"]
        requests.get(url, headers={"X-Request-ID": key})
        requests.get(f"{server.url}/{key}?key={key}")
        metrics = requests.get(f"{server.url}/metrics", headers=headers).text
    assert 'referee_requests_total{method="POST",route="/v1/matches",status="201"} 10.0' in metrics
    written = server.log.read_text()
    assert not any(secret in written + metrics for secret in (key, url.rpartition("/")[2]))
    lines = [json.loads(line) for line in written.splitlines() if line.startswith("{")]
    assert [(line["status"], line["key_name"]) for line in lines if line.get("request_id") == "try-3"] == [(201, "ops")]
    assert key.encode() not in b"".join(path.read_bytes() for path in tmp_path.glob("archive.db*"))


def test_a_database_that_is_away(postgres, tmp_path):
    with Server(postgres.new_database(), tmp_path) as server:
        store = lambda: requests.post(f"{server.url}/v1/matches", json=one_hand(1))  # noqa: E731
        assert store().status_code == 201
        postgres.stop()
        try:
            assert store().status_code == 503
            assert requests.post(f"{server.url}/v1/validations", json=one_hand(1)).json()["verdict"] == "valid"
            assert requests.get(server.url).status_code == 200
            assert requests.get(f"{server.url}/healthz").json()["database"] == "away"
        finally:
            postgres.start()
        assert wait_until(lambda: store().status_code == 200, "the service to recover")


def test_serve_refuses_what_it_cannot_do_safely(server, run):
    assert "needs a key" in run("serve", "--host", "0.0.0.0").stderr
    assert "Cannot listen" in run("serve", "--port", server.port).stderr
    assert "REFEREE_TABLE_IDLE_DAYS" in run("serve", REFEREE_TABLE_IDLE_DAYS="0").stderr
    assert "REFEREE_RATE_LIMIT" in run("serve", REFEREE_RATE_LIMIT="lots").stderr


@pytest.mark.lengthy
def test_schemathesis_finds_no_500_and_no_answer_outside_the_document(server, run, tmp_path):
    run("import", *SAMPLES.glob("*.json"))
    match = requests.get(f"{server.url}/v1/matches").json()["items"][0]["id"]
    settings = f'[parameters]\n"path.id" = "{match}"\n"path.name" = "house-a"\n'
    paths = requests.get(f"{server.url}/v1/openapi.json").json()["paths"]
    of_a_table = [each for path, item in paths.items() if path.startswith("/v1/tables/") for each in item.values()]
    # Each has a table of its own, or the first to close or drop one would leave the rest nothing to work on.
    for operation in (each["operationId"] for each in of_a_table if "operationId" in each):
        table = requests.post(f"{server.url}/v1/tables", json=one_hand(1)).json()["id"]
        settings += f'[[operations]]\ninclude-operation-id = "{operation}"\n'
        settings += f'parameters = {{ "path.id" = "{table}", "path.n" = 1, "path.name" = "An" }}\n'
    # Going over every part of a log's schema takes 1,700 requests, and these routes read it as /validations does.
    if not os.environ.get("EVERY_ROUTE"):
        settings = settings.replace('"replace_table_log"\n', '"replace_table_log"\nphases.coverage.enabled = false\n')
        for route in ("POST /v1/conversions", "POST /v1/workbooks", "POST /v1/matches", "POST /v1/tables"):
            settings += f'[[operations]]\ninclude-name = "{route}"\nphases.coverage.enabled = false\n'
    (tmp_path / "schemathesis.toml").write_text(settings)
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{server.url}/v1/openapi.json",
        "--checks",
        checks,
    ]
    options = ["--seed", "1", "--max-examples", "25", "--phases", "coverage,fuzzing", "--suppress-health-check", "all"]
    done = subprocess.run([*command, *options], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-6000:]
    lines = [json.loads(line) for line in server.log.read_text().splitlines() if line.startswith("{")]
    reached = {line["route"] for line in lines if line.get("status") in (200, 201)}
    assert len({route for route in reached if route.startswith("/v1/tables")}) == len(
        [path for path in paths if path.startswith("/v1/tables")]
    )


def test_a_failure_is_logged_without_its_address(server, sqlite_url):
    match = requests.post(f"{server.url}/v1/matches", json=one_hand(1)).json()["id"]
    url = requests.post(f"{server.url}/v1/matches/{match}/share").json()["url"]
    with closing(sqlite3.connect(sqlite_url.removeprefix("sqlite:///"), isolation_level=None)) as database:
        database.execute("DROP TABLE shares")
        database.execute(f"CREATE VIEW shares AS SELECT 7 AS match_id, '{secret_hash(url[-32:])}' AS hash")
    failed = requests.get(url)
    (line,) = [json.loads(line) for line in server.log.read_text().splitlines() if "traceback" in line]
    assert (failed.status_code, failed.json()["title"]) == (500, "Internal Server Error")
    assert (line["route"], line["request_id"]) == ("/shared/<token>", failed.headers["X-Request-ID"])
    assert url[-32:] not in server.log.read_text()


def test_a_host_name_with_an_underscore(server, run):
    key, site = run("keys", "create", "host").stdout.strip(), {"Host": "club_pc:8000", "Origin": "http://club_pc:8000"}
    signing_in = requests.post(f"{server.url}/sign-in", {"key": key}, headers=site, allow_redirects=False)
    assert signing_in.status_code == 303
    site["Authorization"] = f"Bearer {key}"
    match = requests.post(f"{server.url}/v1/matches", json=one_hand(1), headers=site).headers["Location"]
    assert requests.post(f"{server.url}{match}/share", headers=site).json()["url"].startswith("http://club_pc:8000/s")


def test_headers_that_browsers_go_by(sqlite_url, tmp_path):
    registry = "import mimetypes; mimetypes.add_type('text/plain', '.js'); from referee.cli import main; main()"
    command, origin = (sys.executable, "-c", registry), "http://[::1]:3000"
    with Server(sqlite_url, tmp_path, command=command, REFEREE_CORS_ORIGINS=origin) as server:
        assert requests.get(f"{server.url}/static/common.js").headers["Content-Type"].startswith("text/javascript")
        page = requests.get(f"{server.url}/sign-out", headers={"Accept": "text/html"})
        assert (page.status_code, "POST" in page.headers["Allow"], "<html" in page.text) == (405, True, True)
        for asking, allowed in ((origin, origin), ("http://1:3000", None), (f"{origin}0", None)):
            headers = requests.get(f"{server.url}/v1/rulesets", headers={"Origin": asking}).headers
            assert headers.get("Access-Control-Allow-Origin") == allowed
