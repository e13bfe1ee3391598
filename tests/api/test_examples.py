"""Each request that /docs fills in works as it stands."""

import json

from referee.api import examples

_FILES = ("multipart/form-data", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")


def test_every_body_and_path_has_an_example_that_works(client):
    tried = 0
    client.post("/v1/matches", json={"players": [examples.SAME_AS["same_as"], "Chi"], "hands": []})
    client.post("/v1/matches", data="Stake: 5k\nAn Bình\n+3 -3\n-1 +1\nTotal 2 -2", content_type="text/plain")
    for path, item in client.get("/v1/openapi.json").json["paths"].items():
        for method, operation in item.items():
            if method == "parameters" or not ("requestBody" in operation or "{name}" in path):
                continue
            given = {each["name"]: each for each in operation.get("parameters", ())}
            query = {
                name: each["schema"]["enum"][0]
                for name, each in given.items()
                if each["in"] == "query" and each.get("required")
            }
            for media_type, shown in operation.get("requestBody", {}).get("content", {None: {"example": ""}}).items():
                if media_type in _FILES:
                    continue
                tried += 1
                kind = next((kind for kind in ("tables", "repayments") if kind in path), "matches")
                sent = examples.REPAYMENT if kind == "repayments" else examples.LOG | {"title": str(tried)}
                made = client.post(f"/v1/{kind}", json=sent).json["id"]
                address = path.format(id=made, n=1, name=given.get("name", {}).get("example"))
                body = json.dumps(shown["example"]) if media_type == "application/json" else shown["example"]
                answer = client.open(address, method=method, query_string=query, data=body, content_type=media_type)
                assert (answer.status_code in (200, 201), '"errors"' in answer.get_data().decode("latin-1")) == (
                    True,
                    False,
                ), (path, media_type)
    assert tried > 25
