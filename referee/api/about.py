"""The service about itself: its schemas, documentation, health and metrics."""

from importlib.resources import files

from flask import Response, abort, current_app, render_template, send_from_directory
from prometheus_client import CONTENT_TYPE_LATEST

from referee.api.answers import answer
from referee.api.observe import exposition
from referee.api.openapi import TEXT, Blueprint, as_json, in_the_path, operation
from referee.api.routes import needs
from referee.api.service import service
from referee.schema_files import PUBLISHED, schema
from referee.version import VERSION

blueprint = Blueprint("about", __name__, description="The service about itself.", template_folder="templates")
_DOCUMENT = {"application/json": {"type": "object"}}


@blueprint.route("/v1/openapi.json")
@operation(blueprint, None, {200: ("OpenAPI 3.1.", _DOCUMENT)})
def get_openapi() -> Response:
    """This document"""
    return current_app.response_class(current_app.extensions["openapi"](), content_type="application/json")


@blueprint.route("/v1/schemas/<name>")
@operation(blueprint, None, {200: ("JSON Schema 2020-12.", _DOCUMENT)}, 404, parameters=in_the_path("name", "log"))
def get_schema(name: str) -> Response:
    """The schema of a `log`, `ruleset`, `report` or `problem`"""
    name = name.removesuffix(".json").removesuffix(".schema")
    return answer(schema(name)) if name in PUBLISHED else abort(404)


@blueprint.route("/healthz")
@operation(
    blueprint, None, {200: ("The service is up. It judges logs even while its database is away.", as_json("Health"))}
)
def get_health() -> Response:
    """Whether the service is up, and could store a match"""
    state = service().health.state()
    return answer({"status": "ok" if state == "ok" else "degraded", "database": state, "version": VERSION})


@blueprint.route("/metrics")
@operation(blueprint, "read", {200: ("In Prometheus's text format, summed over the workers.", {"text/plain": TEXT})})
def get_metrics() -> Response:
    """Metrics"""
    return Response(exposition(), content_type=CONTENT_TYPE_LATEST)


@needs(None)
def docs() -> str:
    return render_template("docs.html")


@needs(None)
def docs_asset(name: str) -> Response:
    package, folder = ("referee.api", "static") if name == "docs.js" else ("flask_swagger_ui", "dist")
    return send_from_directory(str(files(package) / folder), name) if name.endswith((".js", ".css")) else abort(404)
