"""Notes, questions and conversions over HTTP."""

import io

import pytest

import referee
from referee import limits
from tests.support import OTHER_MEDIA, SAMPLES, conforms

NOTE = (SAMPLES / "in-words.txt").read_text("utf-8")


def post(client, url, text, **options):
    return client.post(url, data=text, content_type="text/plain", **options)


def test_a_note_in_words_is_ruled_on_stored_and_audited(archive):
    report = conforms(post(archive, "/v1/validations", NOTE).json, "report")
    assert report == referee.check(NOTE).to_dict()
    record = post(archive, "/v1/matches?confirm=true", NOTE).json
    assert record["report"]["findings"] == report["proposed"]["findings"] != []
    assert archive.post(f"/v1/matches/{record['id']}/audit").json["ok"]
    assert post(archive, "/v1/matches", report["reading"]["transcript"]).json["id"] == record["id"]


@pytest.mark.parametrize(("to", "media_type"), [("json", "application/json"), ("text", "text/plain")])
def test_conversions(client, to, media_type):
    response = post(client, f"/v1/conversions?to={to}&confirm=true", NOTE)
    assert (response.mimetype, response.text) == (media_type, referee.convert(NOTE, to, confirm=True))


@pytest.mark.parametrize("query", ["", "?to=xml"])
def test_a_conversion_names_its_form(client, query):
    assert post(client, "/v1/conversions" + query, NOTE).json["errors"][0]["pointer"] == "/to"


def test_a_question_in_words(client):
    question = "Can a quad chop a pair of 2s?"
    assert post(client, "/v1/rulings", question).json == referee.ask(question).to_dict() | {
        "legal": True,
        "code": None,
    }
    ruling = post(client, "/v1/rulings?ruleset=casual", question, headers={"Accept-Language": "vi"}).json
    assert (ruling["answer"], ruling["legal"]) == ("no", False)
    assert ruling["message"].startswith("Không")
    assert post(client, "/v1/rulings?rulset=casual", question).status_code == 422
    assert conforms(post(client, "/v1/rulings", "What is for lunch?").json, "problem")["status"] == 422


def test_a_question_as_json_takes_nothing_from_the_address(client):
    question = {"table": "2", "play": "5555", "passed": True}
    assert client.post("/v1/rulings?ruleset=casual&_=1", json=question).json["code"] == "already_passed"


def test_a_question_sent_as_a_record_is_pointed_to_its_route(client):
    assert "/v1/rulings" in post(client, "/v1/validations", "Does 9♥ beat 9♠?").json["errors"][0]["message"]


@pytest.mark.parametrize("padding", [0, limits.LOG_BYTES])
@pytest.mark.parametrize("name", OTHER_MEDIA)
def test_a_photo_or_document_is_told_what_it_is(client, name, padding):
    data, said = OTHER_MEDIA[name]
    data += bytes(padding)
    for response in (
        client.post("/v1/validations", data={"file": (io.BytesIO(data), name)}),
        client.post("/v1/matches", data=data, content_type="application/octet-stream"),
    ):
        assert (response.status_code, said in response.json["errors"][0]["message"]) == (415, True)
