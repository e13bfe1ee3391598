"""A test client that holds each answer of the API to its OpenAPI document."""

import json
import re
from functools import cache

import jsonschema_rs
from flask.testing import FlaskClient
from werkzeug.exceptions import HTTPException

_parsed = cache(json.loads)


@cache
def _validator(document, shape):
    return jsonschema_rs.Draft202012Validator(json.loads(shape) | {"components": _parsed(document)["components"]})


class DocumentedClient(FlaskClient):
    def open(self, *args, **kwargs):
        response = super().open(*args, **kwargs)
        document = _parsed(self.application.extensions["openapi"]())
        try:
            rule, _ = self.application.url_map.bind("").match(
                response.request.path, response.request.method, return_rule=True
            )
        except HTTPException:
            return response
        operation = (
            document["paths"]
            .get(re.sub(r"<(?:[^>]*:)?(\w+)>", r"{\1}", rule.rule), {})
            .get(response.request.method.lower())
        )
        if operation:
            sent = {"ETag", "Location", "Retry-After", "WWW-Authenticate", "X-Request-ID"} & {*response.headers.keys()}
            assert sent <= operation["responses"][str(response.status_code)]["headers"].keys()
        if operation and response.status_code != 304:
            shape = operation["responses"][str(response.status_code)]["content"][response.mimetype]["schema"]
            if response.is_json and shape:
                _validator(self.application.extensions["openapi"](), json.dumps(shape)).validate(response.json)
        return response
