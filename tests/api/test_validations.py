import io
import json

import pytest

import referee
from referee import limits
from tests.support import SAMPLES, conforms, sample

DISPUTE = (SAMPLES / "dispute.txt").read_bytes()
URL = "/v1/validations"


def test_every_door_gives_the_same_report(client):
    expected = referee.check(DISPUTE).to_dict()
    assert client.post(URL, data=DISPUTE, content_type="text/plain").json == expected
    assert client.post(URL, data={"file": (io.BytesIO(DISPUTE.decode().encode("utf-16")), "a.txt")}).json == expected
    assert client.post(URL, json=sample("bomb.json")).json == referee.check(sample("bomb.json")).to_dict()
    assert client.get("/v1/matches").json["items"] == []


def test_options_and_language(client):
    headers = {"Accept-Language": "fr, vi-VN;q=0.9, en;q=0.5"}
    report = client.post(
        URL + "?explain=true&steps=true", data=DISPUTE, content_type="text/plain", headers=headers
    ).json
    assert "đã bỏ lượt" in report["findings"][0]["message"]
    assert report["findings"][0]["allowed_by"] == [{"option": "pass", "value": "turn"}]
    assert len(report["hands"][0]["steps"]) == 6
    for ruleset, verdict in (("casual", "invalid"), ('{"pass": "turn"}', "inconclusive")):
        assert (
            client.post(URL, query_string={"ruleset": ruleset}, data=DISPUTE, content_type="text/plain").json["verdict"]
            == verdict
        )


@pytest.mark.parametrize("url", [URL, "/v1/matches"])
@pytest.mark.parametrize(
    ("query", "body", "media_type", "status"),
    [
        ("", b"{", "application/json", 400),
        ("", DISPUTE, "application/json", 400),
        ("", b"[]", "application/json", 422),
        ("", b"An: 11", "text/plain", 422),
        ("", DISPUTE, "application/xml", 415),
        ("", b"--x--", "multipart/form-data; boundary=x", 422),
        ("", b" " * (limits.LOG_BYTES + 1), "text/plain", 413),
        ("?ruleset=nope", DISPUTE, "text/plain", 422),
        ("?explian=true", DISPUTE, "text/plain", 422),
        ("?explain=maybe", DISPUTE, "text/plain", 422),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_is_a_problem_and_stores_nothing(client, url, query, body, media_type, status):
    response = client.post(url + query, data=body, content_type=media_type)
    assert (response.status_code, response.mimetype) == (status, "application/problem+json")
    assert conforms(response.json, "problem")["errors"]
    assert client.get("/v1/checkpoint").json["checkpoint"].startswith("0:")


def test_a_batch_has_one_answer_for_each_line_in_order(client):
    lines = [
        json.dumps(sample("bomb.json")),
        "{",
        "",
        " " * limits.LOG_BYTES + "{}  ",
        json.dumps(sample("wrong-score.json")),
    ]
    response = client.post(
        URL, data="\r\n".join(lines), content_type="application/x-ndjson", headers={"Accept-Language": "vi"}
    )
    answers = [json.loads(line) for line in response.text.splitlines()]
    assert [each.get("verdict") or each["status"] for each in answers] == ["valid", 400, 413, "invalid"]
    assert "thối" in answers[3]["findings"][0]["message"]


@pytest.mark.parametrize(
    ("question", "legal", "code"),
    [
        ({"play": "3 4 5"}, True, None),
        ({"play": ["KS", "AS", "2S"]}, False, "not_a_combination"),
        ({"play": "3s 3s"}, False, "duplicate_card"),
        ({"play": "3", "in_turn": False}, False, "out_of_turn"),
        ({"table": "9♦", "play": "9♣"}, False, "too_low"),
        ({"table": "9♦", "play": "9♦"}, False, "card_already_played"),
        ({"table": "9♦", "play": "9"}, None, None),
        ({"table": "9♥", "play": "9"}, False, "too_low"),
        ({"table": "9♠", "play": "9"}, True, None),
        ({"table": "9♠ 9♦", "play": "9 9"}, True, None),
        ({"table": "2", "play": "5555"}, True, None),
        ({"table": "A", "play": "5555"}, False, "wrong_shape"),
        ({"table": "2", "play": "5555", "passed": True}, False, "already_passed"),
        ({"table": "2", "play": "5555", "passed": True, "ruleset": "casual"}, True, None),
        ({"table": "2", "play": "55667788", "in_turn": False, "ruleset": "mien-nam"}, True, None),
        ({"table": "5♠", "play": "7♦", "ruleset": "mien-bac"}, False, "wrong_suit"),
        ({"table": "5♠", "play": "7", "ruleset": "mien-bac"}, None, None),
        ({"table": "9♠", "play": "5♠", "passed": True}, False, "too_low"),
        ({"table": "9♠", "play": "5♠", "in_turn": False}, False, "out_of_turn"),
        ({"table": "5♠ 6 7", "play": "6♠ 7♠ 8♠", "ruleset": "mien-bac"}, False, "card_already_played"),
        (
            {"table": "9♠ 9", "play": "7♠ 7♣ 8♠ 8♣ 9♣ 9♦", "ruleset": {"matching": "northern"}},
            False,
            "card_already_played",
        ),
        ({"play": "5 6 7♠", "ruleset": "mien-bac"}, None, None),
    ],
)
def test_rulings(client, question, legal, code):
    ruling = client.post("/v1/rulings", json=question).json
    assert (ruling["legal"], ruling["code"]) == (legal, code)
    assert ruling["message"].endswith(".")


@pytest.mark.parametrize(
    ("question", "pointer"),
    [
        ({}, "/play"),
        ({"play": []}, "/play"),
        ({"play": "3", "table": "3 9"}, "/table"),
        ({"play": "3", "pased": True}, "/pased"),
        ([], ""),
    ],
)
def test_a_question_that_cannot_be_ruled_on(client, question, pointer):
    assert client.post("/v1/rulings", json=question).json["errors"][0]["pointer"] == pointer


def test_the_service_describes_itself(client):
    assert client.get("/healthz").json["database"] == "ok"
    assert client.get("/v1/schemas/log").json["title"] == "Log"
    assert client.get("/v1/rulesets").json["casual"] == client.get("/v1/rulesets/casual").json
    assert [client.get(path).status_code for path in ("/docs", "/v1/schemas/x", "/v1/rulesets/x", "/nope")] == [
        200,
        404,
        404,
        404,
    ]
    assert "POST" in client.get(URL).headers["Allow"]
