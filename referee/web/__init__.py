"""The web page, on top of the API."""

from flask import Flask
from werkzeug.exceptions import HTTPException

from referee.api.app import create_api
from referee.problem import Problem
from referee.settings import Settings
from referee.web import archive, check, deals, match, receipts, rule_book, rule_form, session, table, watch  # noqa: F401 (routes)
from referee.web.pages import answer_error, blueprint


def create_app(settings: Settings, locked: bool = False) -> Flask:
    app = create_api(settings, locked)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.register_blueprint(blueprint)
    app.register_error_handler(Problem, answer_error)
    app.register_error_handler(HTTPException, answer_error)
    return app
