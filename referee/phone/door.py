"""The pages' routes, as they run under Pyodide in `scripts/worker.js`, and as they are written out beforehand."""

from typing import Any
from urllib.parse import urlencode

from flask import Flask, request
from werkzeug.test import EnvironBuilder, run_wsgi_app

from referee import limits
from referee.language import LANGUAGES, language
from referee.web import check, evenings, rule_book, rule_form, table  # noqa: F401 (routes)
from referee.web.host import Host, host
from referee.web.pages import add_pages

PAGES = {"check": "index", "record": "record", "sheet": "sheet", "our_rules": "our-rules", "who_pays": "who-pays"}


def file_of(page: str, lang: str) -> str:
    return f"{PAGES[page]}{'' if lang == 'en' else '.' + lang}.html"


class _Phone(Flask):
    def url_for(self, /, endpoint: str, **values: Any) -> str:
        """Every address is a file beside the page's own, so that the app can stand at any path."""
        if endpoint == "web.static":
            return f"{host().edition}/{values['filename']}"
        file = file_of(endpoint.removeprefix("web."), values.pop("lang", language.get()))
        query = urlencode({name: value for name, value in values.items() if not name.startswith("_")})
        return f"{file}?{query}" if query else file


def _choose_language() -> None:
    language.set(request.accept_languages.best_match(LANGUAGES, "en"))


def create_app(edition: str) -> Flask:
    """`edition` is the folder that has this build's scripts, styles and code."""
    app = _Phone("referee", static_folder=None, template_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = limits.LOG_BYTES
    app.before_request(_choose_language)
    return add_pages(app, Host(edition))


def respond(app: Flask, method: str, path: str, headers: dict[str, str], body: bytes) -> tuple[int, list[Any], bytes]:
    environ = EnvironBuilder(path, method=method, headers=headers.items(), data=body).get_environ()
    chunks, status, answered = run_wsgi_app(app, environ, buffered=True)
    return int(status[:3]), answered.to_wsgi_list(), b"".join(chunks)
