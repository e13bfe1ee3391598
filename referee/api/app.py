"""Builds the Flask application."""

import json
import mimetypes
import re
import time
from functools import cache
from typing import Any

import flask_smorest
from flask import Flask, Response, request
from flask_cors import CORS
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address
from werkzeug.exceptions import HTTPException
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.sansio.utils import get_host

from referee import limits
from referee.api import (
    about,
    access,
    audits,
    deals,
    matches,
    observe,
    openapi,
    players,
    receipts,
    rulesets,
    standings,
    tables,
    validations,
)
from referee.api.answers import answer_problem
from referee.api.service import Service
from referee.api.uploads import refuse_a_part
from referee.api.waiting import WOKEN
from referee.archive.storage.database import Database
from referee.language import LANGUAGES, language
from referee.problem import Problem
from referee.settings import Settings
from referee.version import VERSION

_HEADERS = [
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "same-origin"),
    ("Vary", "Accept-Language"),
]
# Windows looks these up in its registry, where other programs may have put text/plain.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_RESOURCES = (validations, tables, matches, audits, receipts, deals, standings, players, rulesets, about)
_LOCK_SECONDS, _REDIS_SECONDS = 5, 0.5


class _App(Flask):
    def log_exception(self, exc_info: Any) -> None:
        """Flask's own line has the address."""
        observe.failed(exc_info)


class _Api(flask_smorest.Api):  # type: ignore[misc]
    DEFAULT_ERROR_RESPONSE_NAME = None

    def _register_responses(self) -> None:
        """Each route documents its own errors, as problems."""


def _choose_language() -> None:
    asked = "HTTP_ACCEPT_LANGUAGE" in request.environ
    primary = (tag.partition("-")[0].lower() for tag, quality in request.accept_languages if quality) if asked else ()
    language.set(next((code for code in primary if code in LANGUAGES), "en"))


def _allow_underscores() -> None:
    """Werkzeug takes a host name that has one for no name at all. Containers and home computers have such names."""
    if "_" in (host := request.environ.get("HTTP_HOST", "")):
        request.host = host[: len(get_host(request.scheme, host.replace("_", "-")))]


def _protect(response: Response) -> Response:
    response.headers.extend(_HEADERS)
    if "Cache-Control" not in response.headers:
        response.headers.add("Cache-Control", "no-store")
    return response


def _limit_rate(app: Flask, settings: Settings) -> None:
    limiter = Limiter(
        get_remote_address,
        app=app,
        application_limits=[settings.rate_limit],
        storage_uri=settings.rate_limit_storage,
        storage_options=dict.fromkeys(["socket_timeout", "socket_connect_timeout"], _REDIS_SECONDS),  # type: ignore[arg-type]
        in_memory_fallback_enabled=True,
        # Of the requests that find the storage dead together, only the first falls back.
        swallow_errors=True,
    )

    @app.after_request
    def say_when(response: Response) -> Response:
        if response.status_code == 429 and (limit := limiter.current_limit) and limit.breached:
            response.headers["Retry-After"] = str(max(1, int(limit.reset_at - time.time())))
        return response

    limiter.request_filter(lambda: WOKEN in request.environ)
    limiter.request_filter(lambda: request.endpoint == "about.get_health" or str(request.endpoint).endswith("static"))


@cache
def _document() -> str:
    """It takes longer to make than all the rest of the application, so that waits until it is asked for."""
    app = Flask("referee", static_folder=None)
    app.config.update(API_TITLE="Tiến Lên referee", API_VERSION=VERSION, OPENAPI_VERSION="3.1.0")
    api = _Api(app)
    api.spec.components.security_scheme("key", {"type": "http", "scheme": "bearer"})
    for resource in _RESOURCES:
        api.register_blueprint(resource.blueprint)
    document = api.spec.to_dict()
    document["components"]["schemas"] |= openapi.components()
    return json.dumps(document)


def _add_routes(app: Flask) -> None:
    for resource in _RESOURCES:
        app.register_blueprint(resource.blueprint)
    app.extensions["openapi"] = _document
    app.add_url_rule("/docs", view_func=about.docs)
    app.add_url_rule("/docs/<name>", view_func=about.docs_asset)


def create_api(settings: Settings, locked: bool = False) -> Flask:
    """The database must be migrated already. `locked` says that keys are known to exist."""
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = _App("referee", static_folder=None, template_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = limits.LOG_BYTES
    app.url_map.merge_slashes = False
    app.extensions["referee"] = Service(settings, Database(settings.database_url, _LOCK_SECONDS), locked)
    app.before_request(observe.begin)
    app.before_request(_choose_language)
    app.before_request(_allow_underscores)
    app.after_request(observe.end)
    app.after_request(_protect)
    if settings.rate_limit != "off":
        _limit_rate(app, settings)
    app.before_request(access.guard)
    app.before_request(refuse_a_part)
    _add_routes(app)
    app.register_error_handler(Problem, answer_problem)
    app.register_error_handler(HTTPException, answer_problem)
    if settings.origins:
        exposed = ["ETag", "Location", "Retry-After", "X-Request-ID"]
        # flask-cors takes the brackets of an IPv6 address for a pattern.
        origins = [re.escape(origin) + "$" if "://[" in origin else origin for origin in settings.origins]
        CORS(app, resources=["/v1/*", "/watch/*"], origins=origins, expose_headers=exposed)
    if proxies := int(settings.proxies):
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=proxies, x_host=proxies)  # type: ignore[method-assign]
    return app
